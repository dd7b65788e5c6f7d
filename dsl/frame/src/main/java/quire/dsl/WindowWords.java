package quire.dsl;

import java.util.List;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;

/** Builds the ranks and numbers of rows that {@link Quire} offers. */
final class WindowWords {
  private WindowWords() {}

  static Expr ranked(String function, SortOrder order) {
    List<Expr> key = List.of(order.key);
    return Expr.named(
        function,
        Term.of(function, SortOrder.terms(order).toArray()),
        key,
        scope -> scope.window(function, function, key, order.descending));
  }

  static Expr rowNumber() {
    return new Expr(
        Term.of("rowNumber"),
        "row",
        List.of(),
        scope -> Output.of("row", scope.window("rowNumber", "rowNumber", List.of())));
  }

  static Expr percentRank(SortOrder order) {
    Expr others = Quire.count(order.key).minus(1).clip(1, null);
    return Expr.composed(
        "percentRank",
        Term.of("percentRank", SortOrder.terms(order).toArray()),
        List.of(order.key),
        Quire.rank(order).minus(1).div(others));
  }

  static Expr ntile(int tiles, SortOrder order) {
    Term term = Term.of("ntile", tiles, SortOrder.terms(order).get(0));
    return Expr.composed(
        "ntile",
        term,
        List.of(order.key),
        Expr.call(
            term,
            "tile",
            List.of(Quire.ordinalRank(order).minus(1), Quire.count(order.key)),
            tiles));
  }

  static Expr runNumber(Expr... values) {
    List<Expr> keys = List.of(values);
    return Expr.named(
        "runNumber",
        Term.of("runNumber", Expr.terms(keys).toArray()),
        keys,
        scope -> scope.window("runNumber", "runNumber", keys));
  }
}
