package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Vector;

/**
 * The windows of which SQL's frames are made. They work on rows that are in their order already. A
 * place counts the rows before it in the group, and a frame reaches from one place up to another.
 */
public final class Framing {
  private Framing() {}

  public static List<WindowFunction> all() {
    return List.of(
        new WindowFunction("runNumber", (groups, a) -> runNumbers(groups, a.columns()), a -> false),
        new WindowFunction("placeOf", Framing::placeOf, a -> false),
        new WindowFunction("valueAt", Framing::valueAt, a -> false),
        new WindowFunction(
            "framed",
            (groups, a) ->
                a.<Moving>option(0)
                    .between(
                        groups,
                        a.first(),
                        a.second().vector(),
                        a.columns().get(2).vector(),
                        a.integer(1)),
            a ->
                a.<Moving>option(0) == Moving.SUM
                    && AggregateFunction.mayOverflow(a.first().type())));
  }

  /** Numbers the runs of rows with equal keys, from 1. */
  private static Vector runNumbers(Supplier<Grouping> groups, List<Named> keys) {
    return Sweeps.inRowOrder(
        groups,
        DataType.LONG,
        fingers -> {
          List<IntPredicate> changes = new ArrayList<>();
          for (int key = 0; key < keys.size(); key++) {
            ColumnReader before = fingers.apply(key);
            ColumnReader here = fingers.apply(key);
            boolean text = Slots.isText(keys.get(key).type());
            changes.add(
                at ->
                    (before.isNull(at - 1) || here.isNull(at))
                        ? before.isNull(at - 1) != here.isNull(at)
                        : compare(before, at - 1, here, at, text) != 0);
          }
          IntPredicate change = changes.stream().reduce(IntPredicate::or).orElse(at -> false);
          return (from, to, out) -> {
            long run = 0;
            for (int position = from; position < to; position++) {
              run += position == from || change.test(position) ? 1 : 0;
              out.add(run);
            }
          };
        },
        keys.stream().map(key -> OrderKeys.of(key.vector())).toArray(Vector[]::new));
  }

  /**
   * Finds where each target, the second operand, belongs among sorted keys. The options say whether
   * it goes after its equals, whether the keys descend, and whether nulls come first.
   */
  private static Vector placeOf(Supplier<Grouping> groups, Arguments arguments) {
    int ahead = arguments.<Boolean>option(0) ? 1 : 0;
    int direction = arguments.<Boolean>option(1) ? -1 : 1;
    int ofNull = arguments.<Boolean>option(2) ? -1 : 1;
    List<Vector> both = Operands.unify("compare", arguments.columns());
    boolean text = Slots.isText(both.get(0).type());
    return Sweeps.inRowOrder(
        groups,
        DataType.LONG,
        fingers -> {
          ColumnReader keys = fingers.apply(0);
          ColumnReader behind = fingers.apply(0);
          ColumnReader targets = fingers.apply(1);
          Precedes precedes =
              (reader, key, row) ->
                  ahead
                      > (reader.isNull(key) || targets.isNull(row)
                          ? ofNull * Boolean.compare(reader.isNull(key), targets.isNull(row))
                          : direction * Integer.signum(compare(reader, key, targets, row, text)));
          return (from, to, out) -> {
            int place = from;
            for (int position = from; position < to; position++) {
              while (place < to && precedes.test(keys, place, position)) {
                place++;
              }
              // A month before a later time can be an earlier one.
              while (place > from && !precedes.test(behind, place - 1, position)) {
                place--;
              }
              out.add((long) place - from);
            }
          };
        },
        OrderKeys.of(both.get(0)),
        OrderKeys.of(both.get(1)));
  }

  private interface Precedes {
    boolean test(ColumnReader keys, int key, int row);
  }

  /** Returns the value at each place, or null if the group has no row there. */
  private static Vector valueAt(Supplier<Grouping> groups, Arguments arguments) {
    return Sweeps.inRowOrder(
        groups,
        arguments.first().type(),
        fingers -> {
          ColumnReader values = fingers.apply(0);
          ColumnReader places = fingers.apply(1);
          return (from, to, out) -> {
            for (int position = from; position < to; position++) {
              long place = places.isNull(position) ? -1 : places.slot(position);
              if (place < 0 || place >= to - from) {
                out.addNulls(1);
              } else {
                out.copy(values, from + (int) place);
              }
            }
          };
        },
        arguments.first().vector(),
        arguments.second().require(DataType::isInteger, "an integer").vector());
  }

  private static int compare(ColumnReader a, int first, ColumnReader b, int second, boolean text) {
    int i = a.seek(first);
    int j = b.seek(second);
    return text
        ? a.batch.dictionary.compare(a.batch.code(i), b.batch.dictionary, b.batch.code(j))
        : Long.compare(a.batch.values[i], b.batch.values[j]);
  }
}
