package quire.core.internal.operator.space;

import java.util.List;
import java.util.Set;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Types;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A column as the {@linkplain Slots#orderKey order keys} of doubles, which compare as longs. A time
 * counts its unit. Null becomes NaN, whose key lies above all others.
 */
public final class Coordinates extends Vector {
  /** The key of a null or a NaN. */
  static final long MISSING = key(Double.NaN);

  private final Vector reals;

  private Coordinates(Vector reals) {
    super(DataType.LONG, reals);
    this.reals = reals;
  }

  /** Returns the coordinates of a column, or refuses its type. */
  public static Vector of(Named column) {
    require(column.field());
    return new Coordinates(Casts.toDouble(column.vector()));
  }

  /** Returns the coordinates of some columns of a table. */
  public static List<Vector> of(Table table, List<String> names) {
    return names.stream().map(name -> of(Named.in(table, name))).toList();
  }

  /** Throws unless a column's values can be coordinates. */
  public static void require(Field field) {
    Types.require(field, suits(field.type()), "a number or a time");
  }

  public static boolean suits(DataType type) {
    return type.isNumeric() || type.isTemporal();
  }

  /** Throws unless there are some names, and none twice. */
  public static List<String> requireNames(List<String> names) {
    if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
      throw new QuireException(
          "The coordinates are one or more different columns, not " + Names.list(names));
    }
    return names;
  }

  public static long key(double value) {
    return Slots.orderKey(Slots.bits(value));
  }

  static double real(long key) {
    return Slots.real(Slots.fromOrderKey(key));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch in = scan.read(reals);
    for (int i = 0; i < out.size; i++) {
      out.values[i] = Slots.orderKey(in.values[i]);
    }
    for (int i = 0; in.hasNulls && i < out.size; i++) {
      out.values[i] = in.nulls[i] ? MISSING : out.values[i];
    }
    return out;
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(false);
  }
}
