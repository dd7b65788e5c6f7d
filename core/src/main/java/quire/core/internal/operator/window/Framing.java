package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.LongPredicate;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Vector;

/**
 * The windows of which SQL's frames are made. They work on rows that are in their order already. A
 * place counts the rows before it in the group, and a frame reaches from one place up to another.
 */
final class Framing {
  private Framing() {}

  /**
   * Finds where each target, the second operand, belongs among sorted keys. The options say whether
   * it goes after its equals, whether the keys descend, and whether nulls come first.
   */
  static Vector placeOf(WindowGroups groups, Arguments arguments) {
    List<Vector> both = Operands.unify("compare", arguments.columns());
    boolean text = Slots.isText(both.get(0).type());
    return groups.sweep(
        DataType.LONG,
        rows ->
            () -> {
              ColumnReader targets = rows.column(1).reader();
              Beyond ahead = new Beyond(rows.column(0).reader(), targets, text, arguments);
              Beyond behind = new Beyond(rows.column(0).reader(), targets, text, arguments);
              return (portion, out) -> {
                ahead.row = portion.first();
                long place =
                    portion.isCut()
                        ? ColumnReader.bisect(ahead, portion.from(), portion.to())
                        : portion.from();
                for (long position = portion.first(); position < portion.last(); position++) {
                  ahead.row = position;
                  behind.row = position;
                  place = ColumnReader.advance(ahead, place, portion.to());
                  // A month before a later time can be an earlier one.
                  while (place > portion.from() && behind.test(place - 1)) {
                    place--;
                  }
                  out.add(place - portion.from());
                }
              };
            },
        List.of(OrderKeys.of(both.get(0)), OrderKeys.of(both.get(1))));
  }

  /** Tells whether a key lies past the target of one row. */
  private static final class Beyond implements LongPredicate {
    private final ColumnReader keys;
    private final ColumnReader targets;
    private final boolean text;
    private final int least;
    private final int direction;
    private final int ofNull;
    long row;

    Beyond(ColumnReader keys, ColumnReader targets, boolean text, Arguments arguments) {
      this.keys = keys;
      this.targets = targets;
      this.text = text;
      least = arguments.<Boolean>option(0) ? 1 : 0;
      direction = arguments.<Boolean>option(1) ? -1 : 1;
      ofNull = arguments.<Boolean>option(2) ? -1 : 1;
    }

    @Override
    public boolean test(long key) {
      int i = keys.seek(key);
      int j = targets.seek(row);
      Batch a = keys.batch;
      Batch b = targets.batch;
      if (a.isNull(i) || b.isNull(j)) {
        return ofNull * Boolean.compare(a.isNull(i), b.isNull(j)) >= least;
      }
      int order =
          text
              ? Integer.signum(a.dictionary.compare(a.code(i), b.dictionary, b.code(j)))
              : Long.compare(a.values[i], b.values[j]);
      return direction * order >= least;
    }
  }

  /** Returns the value at each place, or null if the group has no row there. */
  static Vector valueAt(WindowGroups groups, Arguments arguments) {
    return groups.copy(
        rows ->
            () -> {
              ColumnReader values = rows.column(0).reader();
              ColumnReader places = rows.column(1).reader();
              return (portion, out) -> {
                for (long position = portion.first(); position < portion.last(); position++) {
                  long place = places.isNull(position) ? -1 : places.slot(position);
                  if (place < 0 || place >= portion.to() - portion.from()) {
                    out.addNulls(1);
                  } else {
                    out.copy(values, portion.from() + place);
                  }
                }
              };
            },
        arguments.first().vector(),
        arguments.second().require(DataType::isInteger, "an integer").vector());
  }
}
