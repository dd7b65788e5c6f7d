package quire.core.internal.operator.join;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stretches;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * KeyJoin by key. The left order is kept, matches come in the right order, and null matches
 * nothing.
 */
public final class KeyJoin {
  /** The rows of a result, as an index into each side. */
  private record Pairs(Vector left, Vector right, Extent size) {}

  private final Table left;
  private final Table right;
  private final List<String> leftNames;
  private final List<String> rightNames;
  private final List<Vector> leftKeys = new ArrayList<>();
  private final List<Vector> rightKeys = new ArrayList<>();

  /** Checks that each left key can be matched with the right key in the same place. */
  public KeyJoin(Table left, List<String> leftNames, Table right, List<String> rightNames) {
    if (leftNames.isEmpty() || leftNames.size() != rightNames.size()) {
      throw new QuireException(
          "A join needs as many left keys as right keys, and at least one, but has "
              + Names.list(leftNames)
              + " and "
              + Names.list(rightNames));
    }
    this.left = left;
    this.right = right;
    this.leftNames = leftNames;
    this.rightNames = rightNames;
    for (int i = 0; i < leftNames.size(); i++) {
      Named a = Named.in(left, leftNames.get(i));
      Named b = Named.in(right, rightNames.get(i));
      DataType type =
          Types.widen(a.type(), b.type()).orElseThrow(() -> Operands.mismatch("join", a, b));
      leftKeys.add(Casts.exact(a, type));
      rightKeys.add(Casts.exact(b, type));
    }
  }

  public Table inner() {
    return paired(false);
  }

  public Table left() {
    return paired(true);
  }

  /**
   * Returns the left join, and then the right rows with no match, their keys under the left names.
   */
  public Table full() {
    Table lonely =
        new KeyJoin(
                /* left= */ right,
                /* leftNames= */ rightNames,
                /* right= */ left,
                /* rightNames= */ leftNames)
            .having(false);
    List<Named> columns = new ArrayList<>(rightColumns(lonely, rightNames));
    for (int i = 0; i < leftNames.size(); i++) {
      if (leftNames.indexOf(leftNames.get(i)) == i) {
        columns.add(Named.in(lonely, rightNames.get(i)).as(leftNames.get(i)));
      }
    }
    return Combine.of(List.of(left(), Named.table(columns, lonely.extent())), true);
  }

  /** Returns the left rows that have a match, or those that have none. */
  public Table having(boolean match) {
    return Filter.of(left, Logic.isNull(lazy(() -> matches(leftKeys.size()).ofLeft()), !match));
  }

  /**
   * Returns each left row with the last right row that is equal in the other keys, and not later in
   * the last key.
   *
   * @param tolerance how much earlier it may be: a Duration or a number, or null for no limit
   */
  public Table asOf(@Nullable Object tolerance) {
    int last = leftKeys.size() - 1;
    AsOf asOf =
        new AsOf(Named.of(leftNames.get(last), leftKeys.get(last)), rightKeys.get(last), tolerance);
    return beside(left, lazy(() -> asOf.rows(matches(last))));
  }

  private Matches matches(int keys) {
    return Matches.of(
        leftKeys.subList(0, keys), left.size(), rightKeys.subList(0, keys), right.size());
  }

  private Table paired(boolean keepLonely) {
    Once<Pairs> pairs = new Once<>(() -> pairs(keepLonely));
    Extent size =
        Extent.of(
            limit -> pairs.get().size.atMost(limit),
            () -> pairs.isDone() && pairs.get().size.isKnown());
    return beside(left.take(lazy(() -> pairs.get().left), size), lazy(() -> pairs.get().right));
  }

  private Pairs pairs(boolean keepLonely) {
    Matches matches = matches(leftKeys.size());
    if (matches.isUnique()) {
      if (keepLonely) {
        return new Pairs(Sequence.ROWS, matches.ofLeft(), left.extent());
      }
      Where matched = new Where(Logic.isNull(matches.ofLeft(), false), left.extent());
      return new Pairs(matched, Gather.of(matches.ofLeft(), matched), matched);
    }
    Clusters clusters = new Clusters(matches.right().grouping(), List.of(Sequence.ROWS));
    Vector groups = Materializer.vector(matches.ofLeft(), left.size());
    Vector from = Gather.of(clusters.starts(), groups);
    Vector to = Gather.of(clusters.starts(), Arithmetic.PLUS.of(groups, Constant.of(1)));
    Vector counts = Choice.coalesce(Arithmetic.MINUS.of(to, from), Constant.of(keepLonely ? 1 : 0));
    Stretches spans = Stretches.of(counts, left.size(), KeyJoin::checkRows);
    Vector rows = spans.owners();
    Vector shift = Gather.of(Arithmetic.MINUS.of(from, spans.starts()), rows);
    return new Pairs(
        rows,
        Gather.of(clusters.column(0), Arithmetic.PLUS.of(Sequence.ROWS, shift)),
        Extent.of(spans.total()));
  }

  private static int checkRows(long rows) {
    if (rows > Integer.MAX_VALUE) {
      throw new QuireException(
          "The join would have "
              + rows
              + " rows, and a frame holds at most "
              + Integer.MAX_VALUE
              + "; its keys repeat on both sides");
    }
    return (int) rows;
  }

  private Vector lazy(Supplier<Vector> index) {
    return new Deferred(
        DataType.LONG,
        index,
        Stream.concat(leftKeys.stream(), rightKeys.stream()).toArray(Vector[]::new));
  }

  private Table beside(Table rows, Vector rightRows) {
    List<Named> columns = new ArrayList<>(Named.all(rows));
    columns.addAll(rightColumns(right.take(rightRows, rows.extent()), rightNames));
    return Named.table(columns, rows.extent());
  }

  private List<Named> rightColumns(Table rows, List<String> keys) {
    return Named.all(rows.drop(keys)).stream()
        .map(
            column ->
                left.schema().contains(column.name())
                    ? column.as(column.name() + "_right")
                    : column)
        .toList();
  }
}
