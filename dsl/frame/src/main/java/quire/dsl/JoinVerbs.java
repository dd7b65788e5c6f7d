package quire.dsl;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.internal.exec.BlankColumns;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.SetVerbs;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Columns;
import quire.dsl.internal.Term;

/** The verbs of a {@link Frame} that take other frames. */
interface JoinVerbs {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract class Layer extends FrameBase.Layer {
    Layer(Query query, Term term) {
      super(query, term);
    }

    /**
     * Appends the rows of other frames with the same column names, in any order. Types widen where
     * that loses nothing.
     */
    public Frame combine(Cursor... others) {
      return together(
          "combine", others, parts -> Verbs.combine(BlankColumns.stacked(parts), false));
    }

    /** As {@link #combine}, with nulls where a frame lacks a column. */
    public Frame combineFilling(Cursor... others) {
      return together(
          "combineFilling", others, parts -> Verbs.combine(BlankColumns.stacked(parts), true));
    }

    /** As {@link #combine}, and keeps the first of equal rows. Null equals null. */
    public Frame union(Cursor... others) {
      return together(
          "union",
          others,
          parts -> SetVerbs.distinct(Verbs.combine(BlankColumns.stacked(parts), false)));
    }

    /**
     * Returns the distinct rows that another frame has too, in their order. Columns are matched by
     * name, as in {@link #combine}, and null equals null.
     */
    public Frame intersect(Cursor other) {
      return matched("intersect", other, true, false);
    }

    /** As {@link #intersect}, with each row as often as both frames have it. */
    public Frame intersectAll(Cursor other) {
      return matched("intersectAll", other, true, true);
    }

    /** As {@link #intersect}, for the distinct rows that the other frame lacks. */
    public Frame except(Cursor other) {
      return matched("except", other, false, false);
    }

    /**
     * As {@link #except}, but each row of the other frame takes away just the first of its equals.
     */
    public Frame exceptAll(Cursor other) {
      return matched("exceptAll", other, false, true);
    }

    /**
     * Returns a row for each key in which a later frame of the same columns differs: the key,
     * {@code change}, which is "changed", "removed" or "added", and each other column as {@code
     * x_before} and {@code x_after}. Added rows come last. Null equals null, and a key that repeats
     * is an error when the result is read.
     */
    public Frame diff(Cursor later, String... keys) {
      Frame other = Frame.of(later);
      List<String> names = Keys.of(self(), "diff", keys);
      return next(FrameDiff.of(self(), other, names), "diff", other.term, names);
    }

    /**
     * Returns the same rows, and reading them is an error, which names a key, if two have the same.
     * A key with a null matches nothing in a join, and so may repeat.
     *
     * <pre>{@code
     * sales.leftJoin(stores.requireUnique("store"), "store");   // cannot gain a row
     * }</pre>
     */
    public Frame requireUnique(String... keys) {
      List<String> names = Keys.of(self(), "requireUnique", keys);
      Frame keyed = self().dropNulls(keys);
      Runnable check =
          () -> Keys.requireUnique(keyed, names, key -> "Keys must be unique, but one is " + key);
      return next(Keys.checked(self(), check).query, "requireUnique", names.toArray());
    }

    /** Appends the columns of other frames with the same number of rows. */
    public Frame beside(Cursor... others) {
      return together(
          "beside",
          others,
          parts ->
              Query.of(
                  "Beside",
                  Columns.besideTables(parts.stream().map(Frame::table).toList()),
                  parts));
    }

    /**
     * Returns a row for each pair of rows with equal keys, in the order of this frame and then of
     * the other. Null keys match nothing. A right column whose name is taken gets {@code _right}.
     */
    public Frame join(Cursor right, String... keys) {
      return join(right, List.of(keys), List.of(keys));
    }

    /** As {@link #join(Cursor, String...)}, with keys that are named differently. */
    public Frame join(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("join", right, keys, rightKeys, byKeys(JoinNode.Kind.INNER));
    }

    /** As {@link #join(Cursor, String...)}, and keeps rows with no match, beside nulls. */
    public Frame leftJoin(Cursor right, String... keys) {
      return leftJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #leftJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame leftJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("leftJoin", right, keys, rightKeys, byKeys(JoinNode.Kind.LEFT));
    }

    /**
     * Returns each right row, in their order, beside each of its matches or beside nulls. The
     * columns are those of {@link #join(Cursor, String...)}, and the keys have the right frame's
     * values.
     */
    public Frame rightJoin(Cursor right, String... keys) {
      return rightJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #rightJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame rightJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("rightJoin", right, keys, rightKeys, Verbs::rightJoin);
    }

    /** As {@link #leftJoin(Cursor, String...)}, and then the right rows with no match. */
    public Frame fullJoin(Cursor right, String... keys) {
      return fullJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #fullJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame fullJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("fullJoin", right, keys, rightKeys, Verbs::fullJoin);
    }

    /** Keeps the rows whose keys the other frame has. */
    public Frame semiJoin(Cursor right, String... keys) {
      return semiJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #semiJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame semiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("semiJoin", right, keys, rightKeys, byKeys(JoinNode.Kind.SEMI));
    }

    /** Keeps the rows whose keys the other frame lacks. */
    public Frame antiJoin(Cursor right, String... keys) {
      return antiJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #antiJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame antiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("antiJoin", right, keys, rightKeys, byKeys(JoinNode.Kind.ANTI));
    }

    /**
     * Returns a row for each pair of rows for which a condition is true, in the order of this frame
     * and then of the other. A right column whose name is taken gets {@code _right}, in the
     * condition too. Equalities between the sides are matched as keys, and one or two comparisons
     * between them, such as a range or an overlap, are searched for. With neither, every pair is
     * tested.
     *
     * <pre>{@code
     * sales.join(offers, col("item").eq(col("item_right")).and(col("date").le(col("until"))));
     * }</pre>
     */
    public Frame join(Cursor right, Expr condition) {
      return joinedOn("join", right, condition, on(JoinNode.Kind.INNER));
    }

    /** As {@link #join(Cursor, Expr)}, and keeps rows with no match, beside nulls. */
    public Frame leftJoin(Cursor right, Expr condition) {
      return joinedOn("leftJoin", right, condition, on(JoinNode.Kind.LEFT));
    }

    /**
     * As {@link #rightJoin(Cursor, String...)}, on a condition as in {@link #join(Cursor, Expr)}.
     */
    public Frame rightJoin(Cursor right, Expr condition) {
      return joinedOn("rightJoin", right, condition, Verbs::rightJoinOn);
    }

    /** As {@link #leftJoin(Cursor, Expr)}, and then the right rows with no match. */
    public Frame fullJoin(Cursor right, Expr condition) {
      return joinedOn("fullJoin", right, condition, Verbs::fullJoinOn);
    }

    /** Keeps the rows for which the other frame has a row that makes a condition true. */
    public Frame semiJoin(Cursor right, Expr condition) {
      return joinedOn("semiJoin", right, condition, on(JoinNode.Kind.SEMI));
    }

    /** Keeps the rows for which the other frame has no row that makes a condition true. */
    public Frame antiJoin(Cursor right, Expr condition) {
      return joinedOn("antiJoin", right, condition, on(JoinNode.Kind.ANTI));
    }

    /** Returns a row for every pair of rows. */
    public Frame crossJoin(Cursor right) {
      return join(right, Quire.lit(true));
    }

    /**
     * Returns each row beside the latest right row that is not later in the last key and is equal
     * in the others, or beside nulls. Neither frame need be sorted; of equally late rows the last
     * is taken.
     */
    public Frame asOfJoin(Cursor right, String... keys) {
      return asOfJoin(right, List.of(keys), List.of(keys));
    }

    /** As {@link #asOfJoin(Cursor, String...)}, with keys that are named differently. */
    public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys) {
      return joined("asOfJoin", right, keys, rightKeys, asOf(AsOf.backward()));
    }

    /**
     * As {@link #asOfJoin(Cursor, String...)}, with a match at most {@code tolerance} earlier in a
     * last key that is a date or a time.
     */
    public Frame asOfJoin(Cursor right, Duration tolerance, String... keys) {
      return asOfJoin(right, List.of(keys), List.of(keys), tolerance);
    }

    /** As {@link #asOfJoin(Cursor, Duration, String...)}, with keys that are named differently. */
    public Frame asOfJoin(
        Cursor right, List<String> keys, List<String> rightKeys, Duration tolerance) {
      return joined("asOfJoin", right, keys, rightKeys, asOf(AsOf.backward(tolerance)), tolerance);
    }

    /** As {@link #asOfJoin(Cursor, List, List, Duration)}, for a last key that is a number. */
    public Frame asOfJoin(
        Cursor right, List<String> keys, List<String> rightKeys, Number tolerance) {
      return joined("asOfJoin", right, keys, rightKeys, asOf(AsOf.backward(tolerance)), tolerance);
    }

    /**
     * As {@link #asOfJoin(Cursor, String...)}, with a later or the nearest row, or other limits.
     */
    public Frame asOfJoin(Cursor right, AsOf match, String... keys) {
      return asOfJoin(right, List.of(keys), List.of(keys), match);
    }

    /** As {@link #asOfJoin(Cursor, AsOf, String...)}, with keys that are named differently. */
    public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys, AsOf match) {
      return joined("asOfJoin", right, keys, rightKeys, asOf(match), match.term);
    }

    private Frame matched(String verb, Cursor other, boolean shared, boolean all) {
      return together(
          verb,
          new Cursor[] {other},
          parts -> {
            List<Query> sides = BlankColumns.stacked(parts);
            return SetVerbs.match(sides.get(0), sides.get(1), shared, all);
          });
    }

    private Frame together(String verb, Cursor[] others, Function<List<Query>, Query> unite) {
      List<Frame> frames = Stream.of(others).map(Frame::of).toList();
      return next(
          unite.apply(
              Stream.concat(Stream.of(self()), frames.stream()).map(frame -> frame.query).toList()),
          verb,
          frames.stream().map(frame -> frame.term).toArray());
    }

    private interface OnCondition {
      Query join(Query left, Query right, List<Expression> conditions);
    }

    private interface ByKeys {
      Query join(Query left, List<String> keys, Query right, List<String> rightKeys);
    }

    private static OnCondition on(JoinNode.Kind kind) {
      return (left, right, conditions) -> Verbs.joinOn(kind, left, right, conditions);
    }

    private static ByKeys byKeys(JoinNode.Kind kind) {
      return (left, keys, right, rightKeys) -> Verbs.join(kind, left, keys, right, rightKeys, null);
    }

    private static ByKeys asOf(AsOf match) {
      return (left, keys, right, rightKeys) ->
          Verbs.join(JoinNode.Kind.AS_OF, left, keys, right, rightKeys, match.rule);
    }

    private Frame joinedOn(String verb, Cursor right, Expr condition, OnCondition how) {
      Frame other = Frame.of(right);
      Query renamed = Verbs.apart(query, other.query);
      Output truth =
          Scope.of(Verbs.joinOn(JoinNode.Kind.INNER, query, renamed, List.of())).bind(condition);
      truth.model().requireBool();
      return next(
          how.join(query, renamed, List.of(truth.value())), verb, other.term, condition.term);
    }

    private Frame joined(
        String verb,
        Cursor right,
        List<String> keys,
        List<String> rightKeys,
        ByKeys how,
        Object... options) {
      Frame other = Frame.of(right);
      List<Query> sides = BlankColumns.joined(query, keys, other.query, rightKeys);
      return next(
          how.join(sides.get(0), List.copyOf(keys), sides.get(1), List.copyOf(rightKeys)),
          verb,
          Stream.concat(Stream.of(other.term, keys, rightKeys), Stream.of(options)).toArray());
    }
  }
}
