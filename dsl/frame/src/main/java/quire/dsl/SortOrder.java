package quire.dsl;

import java.util.List;
import java.util.stream.Stream;
import quire.dsl.internal.Term;

/** A key to sort by, with its direction. {@link Quire#asc} and {@link Quire#desc} make one. */
public final class SortOrder {
  final Expr key;
  final boolean descending;

  SortOrder(Expr key, boolean descending) {
    this.key = key;
    this.descending = descending;
  }

  static List<Term> terms(SortOrder... orders) {
    return Stream.of(orders).map(SortOrder::term).toList();
  }

  static List<Boolean> directions(SortOrder... orders) {
    return Stream.of(orders).map(order -> order.descending).toList();
  }

  private Term term() {
    return Term.of(descending ? "desc" : "asc", key.term);
  }

  @Override
  public String toString() {
    return term().toString();
  }
}
