package quire.io.db.internal;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Vector;

/**
 * How rows are divided among partitions.
 *
 * @param column the partition column; empty when rows are counted
 * @param size the width of a range, or the rows in a partition
 * @param starts the ascending first values of listed ranges
 */
public record Scheme(Kind kind, String column, long size, List<Key> starts) {
  private static final long SECONDS_A_DAY = 86_400;

  /** The ways to divide. The catalog stores their names. */
  public enum Kind {
    VALUE,
    DAY,
    MONTH,
    WIDTH,
    RANGES,
    ROWS
  }

  /** Throws unless this scheme can divide a table with these columns. */
  public void check(Schema schema) {
    if (kind == Kind.ROWS) {
      return;
    }
    Field field = schema.field(column);
    DataType type = field.type();
    Types.require(field, !type.isNested(), "a type other than LIST and STRUCT");
    switch (kind) {
      case DAY, MONTH ->
          Types.require(
              field,
              type.isTemporal() && !type.equals(DataType.TIME),
              "a DATE, DATETIME or INSTANT");
      case WIDTH -> Types.require(field, type.isInteger(), "an integer type");
      case VALUE -> Types.require(field, !type.isFloating(), "an exact type, or a list of ranges,");
      default -> {
        for (int i = 0; i < starts.size(); i++) {
          if (starts.get(i).isNull()
              || (i > 0 && starts.get(i - 1).compareTo(starts.get(i)) >= 0)) {
            throw new QuireException("The starts of ranges must ascend, and none may be null");
          }
        }
      }
    }
  }

  /** Returns the type of the keys. */
  public DataType keyType(Schema schema) {
    return switch (kind) {
      case VALUE, RANGES -> schema.field(column).type();
      case DAY, MONTH -> DataType.DATE;
      case WIDTH, ROWS -> DataType.LONG;
    };
  }

  /** Returns a vector that is equal within a partition, and ascends as the keys do. */
  Vector labels(Vector values) {
    long perDay = perDay(values.type());
    return switch (kind) {
      case DAY -> Kernel.ofLongs(DataType.DATE, values, slot -> Math.floorDiv(slot, perDay));
      case MONTH ->
          Kernel.ofLongs(
              DataType.DATE,
              values,
              slot ->
                  Math.max(
                      Integer.MIN_VALUE,
                      LocalDate.ofEpochDay(Math.floorDiv(slot, perDay))
                          .withDayOfMonth(1)
                          .toEpochDay()));
      case WIDTH ->
          Kernel.ofLongs(
              DataType.LONG, values, slot -> saturatedAdd(slot, -Math.floorMod(slot, size)));
      case RANGES ->
          new Kernel(
              DataType.LONG,
              (in, out) -> {
                for (int i = 0; i < out.size; i++) {
                  out.values[i] = out.isNull(i) ? 0 : rangeOf(values.type(), in[0], i);
                }
              },
              values);
      default -> values;
    };
  }

  /** Returns the key of the rows with this label. */
  Key key(Key label) {
    return kind == Kind.RANGES && !label.isNull() ? starts.get((int) label.slot()) : label;
  }

  /** Returns the bounds of the partition column, which has this type, in one partition. */
  public Zone zone(DataType type, Key key) {
    if (key.isNull()) {
      return Zone.empty(true);
    }
    long slot = key.slot();
    return switch (kind) {
      case VALUE ->
          Slots.isText(type)
              ? Zone.ofText(false, key.bytes(), key.bytes())
              : Zone.of(false, slot, slot);
      case DAY -> days(type, slot, 1);
      case MONTH -> days(type, slot, LocalDate.ofEpochDay(slot).lengthOfMonth());
      case WIDTH -> Zone.of(false, slot, saturatedAdd(slot, size - 1));
      case RANGES -> {
        int next = Collections.binarySearch(starts, key) + 1;
        boolean last = next == starts.size();
        yield Slots.isText(type)
            ? Zone.ofText(false, key.bytes(), last ? null : starts.get(next).bytes())
            : Zone.of(false, slot, last ? Long.MAX_VALUE : starts.get(next).slot() - 1);
      }
      case ROWS -> Zone.UNKNOWN;
    };
  }

  private int rangeOf(DataType type, Batch batch, int i) {
    int found = Collections.binarySearch(starts, Key.of(type, batch, i));
    if (found == -1) {
      throw new QuireException(
          "Column '%s' holds %s, which lies before the first range; that starts at %s"
              .formatted(
                  column,
                  Texts.of(Values.get(type, batch, i)),
                  Texts.of(starts.get(0).value(type))));
    }
    return found >= 0 ? found : -found - 2;
  }

  private static Zone days(DataType type, long first, int count) {
    long perDay = perDay(type);
    long end = first + count;
    return Zone.of(
        false,
        first < Long.MIN_VALUE / perDay ? Long.MIN_VALUE : first * perDay,
        end > Long.MAX_VALUE / perDay ? Long.MAX_VALUE : end * perDay - 1);
  }

  private static long perDay(DataType type) {
    return type.equals(DataType.DATE) ? 1 : SECONDS_A_DAY * Slots.perSecond(type);
  }

  private static long saturatedAdd(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : b < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
