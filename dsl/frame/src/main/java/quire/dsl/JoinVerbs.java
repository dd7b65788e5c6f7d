package quire.dsl;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.exec.BlankColumns;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Columns;
import quire.dsl.internal.Term;

/** The verbs of a {@link Frame} that take other frames. */
abstract class JoinVerbs extends FrameBase {
  JoinVerbs(Query query, Term term) {
    super(query, term);
  }

  /**
   * Appends the rows of other frames with the same column names, in any order. Types widen where
   * that loses nothing.
   */
  public Frame combine(Cursor... others) {
    return together("combine", others, parts -> Verbs.combine(BlankColumns.stacked(parts), false));
  }

  /** As {@link #combine}, with nulls where a frame lacks a column. */
  public Frame combineFilling(Cursor... others) {
    return together(
        "combineFilling", others, parts -> Verbs.combine(BlankColumns.stacked(parts), true));
  }

  /** Appends the columns of other frames with the same number of rows. */
  public Frame beside(Cursor... others) {
    return together(
        "beside",
        others,
        parts ->
            Query.of(
                "Beside", Columns.besideTables(parts.stream().map(Frame::table).toList()), parts));
  }

  /**
   * Returns a row for each pair of rows with equal keys, in the order of this frame and then of the
   * other. Null keys match nothing. A right column whose name is taken gets {@code _right}.
   */
  public Frame join(Cursor right, String... keys) {
    return join(right, List.of(keys), List.of(keys));
  }

  /** As {@link #join(Cursor, String...)}, with keys that are named differently. */
  public Frame join(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("join", right, keys, rightKeys, JoinNode.Kind.INNER);
  }

  /** As {@link #join(Cursor, String...)}, and keeps rows with no match, beside nulls. */
  public Frame leftJoin(Cursor right, String... keys) {
    return leftJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #leftJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame leftJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("leftJoin", right, keys, rightKeys, JoinNode.Kind.LEFT);
  }

  /** As {@link #leftJoin(Cursor, String...)}, and then the right rows with no match. */
  public Frame fullJoin(Cursor right, String... keys) {
    return fullJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #fullJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame fullJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    Frame other = Frame.of(right);
    List<Query> sides = BlankColumns.joined(query, keys, other.query, rightKeys);
    return next(
        Verbs.fullJoin(sides.get(0), List.copyOf(keys), sides.get(1), List.copyOf(rightKeys)),
        "fullJoin",
        other.term,
        keys,
        rightKeys);
  }

  /** Keeps the rows whose keys the other frame has. */
  public Frame semiJoin(Cursor right, String... keys) {
    return semiJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #semiJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame semiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("semiJoin", right, keys, rightKeys, JoinNode.Kind.SEMI);
  }

  /** Keeps the rows whose keys the other frame lacks. */
  public Frame antiJoin(Cursor right, String... keys) {
    return antiJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #antiJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame antiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("antiJoin", right, keys, rightKeys, JoinNode.Kind.ANTI);
  }

  /**
   * Returns a row for each pair of rows for which a condition is true, in the order of this frame
   * and then of the other. A right column whose name is taken gets {@code _right}, in the condition
   * too. Equalities between the sides are matched as keys; without one, every pair is tested.
   *
   * <pre>{@code
   * sales.join(offers, col("item").eq(col("item_right")).and(col("date").le(col("until"))));
   * }</pre>
   */
  public Frame join(Cursor right, Expr condition) {
    return joinedOn("join", right, condition, JoinNode.Kind.INNER);
  }

  /** As {@link #join(Cursor, Expr)}, and keeps rows with no match, beside nulls. */
  public Frame leftJoin(Cursor right, Expr condition) {
    return joinedOn("leftJoin", right, condition, JoinNode.Kind.LEFT);
  }

  /** As {@link #leftJoin(Cursor, Expr)}, and then the right rows with no match. */
  public Frame fullJoin(Cursor right, Expr condition) {
    return joinedOn("fullJoin", right, condition, null);
  }

  /** Keeps the rows for which the other frame has a row that makes a condition true. */
  public Frame semiJoin(Cursor right, Expr condition) {
    return joinedOn("semiJoin", right, condition, JoinNode.Kind.SEMI);
  }

  /** Keeps the rows for which the other frame has no row that makes a condition true. */
  public Frame antiJoin(Cursor right, Expr condition) {
    return joinedOn("antiJoin", right, condition, JoinNode.Kind.ANTI);
  }

  /** Returns a row for every pair of rows. */
  public Frame crossJoin(Cursor right) {
    return join(right, Quire.lit(true));
  }

  /**
   * Returns each row beside the latest right row that is not later in the last key and is equal in
   * the others, or beside nulls. Neither frame need be sorted; of equally late rows the last is
   * taken.
   */
  public Frame asOfJoin(Cursor right, String... keys) {
    return asOfJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #asOfJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF);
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
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF, tolerance);
  }

  /** As {@link #asOfJoin(Cursor, List, List, Duration)}, for a last key that is a number. */
  public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys, Number tolerance) {
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF, tolerance);
  }

  private Frame together(String verb, Cursor[] others, Function<List<Query>, Query> unite) {
    List<Frame> frames = Stream.of(others).map(Frame::of).toList();
    return next(
        unite.apply(
            Stream.concat(Stream.of(self()), frames.stream()).map(frame -> frame.query).toList()),
        verb,
        frames.stream().map(frame -> frame.term).toArray());
  }

  /** Joins on a condition. A full join has no kind of its own. */
  private Frame joinedOn(String verb, Cursor right, Expr condition, JoinNode.@Nullable Kind kind) {
    Frame other = Frame.of(right);
    Query renamed = Verbs.apart(query, other.query);
    Output truth =
        Scope.of(Verbs.joinOn(JoinNode.Kind.INNER, query, renamed, List.of())).bind(condition);
    truth.model().requireBool();
    List<Expression> conditions = List.of(truth.value());
    return next(
        kind == null
            ? Verbs.fullJoinOn(query, renamed, conditions)
            : Verbs.joinOn(kind, query, renamed, conditions),
        verb,
        other.term,
        condition.term);
  }

  private Frame joined(
      String verb,
      Cursor right,
      List<String> keys,
      List<String> rightKeys,
      JoinNode.Kind kind,
      Object... tolerance) {
    Frame other = Frame.of(right);
    List<Query> sides = BlankColumns.joined(query, keys, other.query, rightKeys);
    return next(
        Verbs.join(
            kind,
            sides.get(0),
            List.copyOf(keys),
            sides.get(1),
            List.copyOf(rightKeys),
            tolerance.length == 0 ? null : tolerance[0]),
        verb,
        Stream.concat(Stream.of(other.term, keys, rightKeys), Stream.of(tolerance)).toArray());
  }
}
