package quire.sql.internal.bind;

import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.dsl.Frame;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/** Gives the queries and constants of one statement their meaning. */
@SuppressWarnings("DoNotCallSuggester")
public final class Binder {
  private final Parsed parsed;

  /** Takes a boxed value, or null, for each parameter. */
  public Binder(Parsed parsed, Tables tables, List<? extends @Nullable Object> parameters) {
    this.parsed = parsed;
  }

  /** Returns the result of a SELECT, a VALUES or a PIVOT of the statement. */
  public Bound query(Select select) {
    throw parsed.error(SqlError.Kind.UNSUPPORTED, select, "Queries are not supported");
  }

  /** Returns the value of an expression that reads no column, as {@link Tables#function} has. */
  public @Nullable Object constant(Expression expression) {
    throw parsed.error(SqlError.Kind.UNSUPPORTED, expression, "Constants are not supported");
  }

  /** Returns a frame with each column cast as CAST does, such as for INSERT. */
  public static Frame cast(Frame frame, List<DataType> types) {
    throw new SqlError(SqlError.Kind.UNSUPPORTED, "Casts are not supported", null);
  }
}
