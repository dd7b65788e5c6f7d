package quire.sql.internal.bind;

import java.util.List;
import net.sf.jsqlparser.statement.select.OrderByElement;
import quire.core.internal.plan.Expression;

/** A term of ORDER BY. */
record Ordering(Expression value, boolean descending, boolean nullsFirst) {
  static Ordering of(OrderByElement written, Expression value) {
    return new Ordering(
        value,
        !written.isAsc(),
        written.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST);
  }

  Ordering with(Expression other) {
    return new Ordering(other, descending, nullsFirst);
  }

  static List<Expression> values(List<Ordering> keys) {
    return keys.stream().map(Ordering::value).toList();
  }
}
