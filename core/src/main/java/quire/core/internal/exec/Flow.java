package quire.core.internal.exec;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Copied;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kept;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stages;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;
import quire.core.internal.vector.Where;

/**
 * A pipeline that is being put together: the rows of one table, the conditions that narrow them,
 * and columns over those rows. A probe is a condition too, and the built side's columns are read
 * through it. Nothing is stored until the pipeline is closed, and then only row numbers are, and
 * the keys that its probes had to decode.
 *
 * @param movable how many of the first conditions read just the table and cannot fail
 * @param order columns in which the rows are known to ascend with no ties, if any are
 */
record Flow(
    Extent rows,
    Map<String, Lane> columns,
    List<Vector> conditions,
    int movable,
    List<Vector> carried,
    List<String> order) {
  /**
   * A column.
   *
   * @param via the row of the source for each row, or null if that is the row itself
   */
  record Lane(Vector source, @Nullable Vector via, Vector values) {
    static Lane of(Vector values) {
      return new Lane(values, null, values);
    }

    static Lane of(Vector source, Vector via) {
      return new Lane(source, via, gather(source, via));
    }
  }

  static Flow of(Table table) {
    Map<String, Lane> columns = new LinkedHashMap<>();
    Named.all(table).forEach(column -> columns.put(column.name(), Lane.of(column.vector())));
    return of(table.extent(), columns, List.of());
  }

  static Flow of(Extent rows, Map<String, Lane> columns, List<String> order) {
    return new Flow(rows, columns, List.of(), 0, List.of(), order);
  }

  Vector vector(String name) {
    return requireNonNull(columns.get(name)).values;
  }

  Evaluator evaluator() {
    return new Evaluator(this::vector, rows);
  }

  /** Returns whether some expressions cannot fail and read nothing through a probe. */
  boolean isDirect(List<Expression> expressions) {
    return expressions.stream().noneMatch(Expression::mayFail)
        && Expressions.columns(expressions).stream()
            .allMatch(name -> requireNonNull(columns.get(name)).via == null);
  }

  boolean hasProbes() {
    return columns.values().stream().anyMatch(lane -> lane.via != null);
  }

  Flow where(Vector condition, boolean direct) {
    List<Vector> all = new ArrayList<>(conditions);
    boolean moves = direct && conditions.stream().noneMatch(Vector::mayFail);
    all.add(moves ? movable : all.size(), condition);
    return new Flow(rows, columns, all, moves ? movable + 1 : movable, carried, order);
  }

  Flow carrying(List<Vector> vectors) {
    return new Flow(rows, columns, conditions, movable, plus(carried, vectors), order);
  }

  /** Says that a stage reads some vectors. Those that it has to decode are not decoded again. */
  Flow keeping(List<Vector> read) {
    return carrying(
        read.stream()
            .filter(one -> !one.isAtHand() && !one.mayFail() && !Slots.isText(one.type()))
            .filter(one -> columns.containsValue(Lane.of(one)) && !carried.contains(one))
            .toList());
  }

  Flow withColumns(Map<String, Lane> others, List<String> otherOrder) {
    return new Flow(rows, others, conditions, movable, carried, otherOrder);
  }

  Flow adding(Map<String, Lane> more) {
    Map<String, Lane> all = new LinkedHashMap<>(columns);
    all.putAll(more);
    return withColumns(all, order);
  }

  /** Returns the columns at the rows that an index names. This must be closed. */
  Map<String, Lane> through(Vector index) {
    Map<String, Lane> moved = new LinkedHashMap<>();
    columns.forEach((name, lane) -> moved.put(name, Lane.of(lane.values, index)));
    return moved;
  }

  /**
   * Ends the pipeline: returns a flow of just the rows that pass, with the columns that are needed.
   */
  Flow close(Set<String> needed) {
    Map<String, Lane> wanted = new LinkedHashMap<>(columns);
    wanted.keySet().retainAll(needed);
    if (conditions.isEmpty()) {
      wanted.replaceAll((name, lane) -> Lane.of(lane.values));
      return of(rows, wanted, order);
    }
    // A probe that may fail, and that no condition has made, waits until its rows are asked for.
    List<Vector> kept =
        wanted.values().stream()
            .map(lane -> lane.via == null && isKept(lane.values) ? lane.values : lane.via)
            .filter(via -> via != null && (!via.mayFail() || carried.contains(via)))
            .distinct()
            .toList();
    Where index = new Where(stages(kept), rows, conditions.stream().anyMatch(Vector::mayFail));
    List<Vector> stored = IntStream.range(0, kept.size()).mapToObj(index::kept).toList();
    wanted.replaceAll(
        (name, lane) -> {
          int place = kept.indexOf(lane.via == null ? lane.values : lane.via);
          Vector gathered = Gather.of(lane.values, index);
          return Lane.of(
              place < 0
                  ? gathered
                  : lane.via == null
                      ? new Copied(gathered, stored.get(place))
                      : gather(lane.source, stored.get(place)));
        });
    return of(index, wanted, order);
  }

  private boolean isKept(Vector values) {
    return carried.contains(values) && !values.isAtHand() && !Slots.isText(values.type());
  }

  Stages stages(List<Vector> kept) {
    return new Stages(conditions, movable, carried, kept);
  }

  /**
   * As {@link #close}, for rows that will be read several times or in any order. The survivors of
   * some columns are then stored on first use, where reading them means decoding their pages again.
   */
  Flow closeKeeping(Set<String> needed, Set<String> repeated) {
    Flow closed = close(needed);
    return closed.replacing(
        conditions.isEmpty() ? Set.of() : repeated,
        (name, values) -> {
          Vector source = requireNonNull(columns.get(name)).source;
          if (Slots.isText(values.type()) || source.isAtHand()) {
            return values;
          }
          return new View(
              new Deferred(values.type(), () -> Materializer.vector(values, closed.rows.size()))) {
            @Override
            public Vector written() {
              return values.written();
            }
          };
        });
  }

  /** Closes the built side of a join, whose columns may each be read far more often than once. */
  Flow built(Set<String> needed) {
    Flow closed = closeKeeping(needed, needed);

    // Any numbers that rise with the rows will do for their order.
    return closed.replacing(
        needed,
        (name, values) ->
            order.equals(List.of(name)) ? numbers(closed.rows, 0) : Kept.of(values, closed.rows));
  }

  /** A pipeline only leaves rows out, so the numbers of its table's rows serve. */
  Flow numbered(String name, long first) {
    return withColumns(adding(Map.of(name, Lane.of(numbers(rows, first)))).columns, List.of(name));
  }

  private static Vector numbers(Extent rows, long first) {
    return new View(
        first == 0 ? Sequence.ROWS : Arithmetic.PLUS.of(Sequence.ROWS, Constant.of(first))) {
      @Override
      public boolean mayFail() {
        return false;
      }

      @Override
      public Zone summary() {
        return Zone.of(false, first, first + Math.max(0, rows.size() - 1));
      }
    };
  }

  private Flow replacing(Set<String> names, BiFunction<String, Vector, Vector> change) {
    Map<String, Lane> all = new LinkedHashMap<>(columns);
    all.replaceAll(
        (name, lane) ->
            names.contains(name) && !lane.values.mayFail()
                ? Lane.of(change.apply(name, lane.values))
                : lane);
    return withColumns(all, order);
  }

  /** Returns some consecutive rows. This must be closed. */
  Flow slice(int from, int count) {
    return of(Extent.of(count), through(new Sequence(Extent.of(from))), order)
        .close(columns.keySet());
  }

  /** Closes this, and returns it as a table. */
  Table table(Set<String> needed) {
    Flow closed = close(needed);
    return Named.table(
        closed.columns.keySet().stream().map(name -> Named.of(name, closed.vector(name))).toList(),
        closed.rows);
  }

  static <T> List<T> plus(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static Vector gather(Vector source, Vector index) {
    return source == Sequence.ROWS ? index : Gather.of(source, index);
  }
}
