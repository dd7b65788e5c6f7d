package quire.io.internal.columnar;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * A column in which each value has a type of its own. The values are kept as they come, a stored
 * column for each class, until a type can be found for all of them.
 */
public final class MixedColumn {
  private final String name;
  private final Function<DataType, ColumnBuilder> builders;
  private final List<OfClass> classes = new ArrayList<>();

  private static final class OfClass {
    final Field field;
    final ColumnBuilder builder;
    int size;
    @Nullable Vector built;

    OfClass(Field field, ColumnBuilder builder) {
      this.field = field;
      this.builder = builder;
    }

    void padTo(int row) {
      for (; size < row; size++) {
        builder.addNull();
      }
    }

    Vector finish(int rows) {
      padTo(rows);
      built = built == null ? builder.build() : built;
      return built;
    }
  }

  public MixedColumn(String name, Function<DataType, ColumnBuilder> builders) {
    this.name = name;
    this.builders = builders;
  }

  /** Sets a row later than any before; those between are null. All decimals must have one scale. */
  public void set(int row, Object value) {
    OfClass kind = kindOf(value);
    kind.padTo(row);
    kind.builder.add(kind.field, value);
    kind.size++;
  }

  private OfClass kindOf(Object value) {
    for (OfClass kind : classes) {
      if (kind.field.type().javaClass().isInstance(value)) {
        return kind;
      }
    }
    DataType type =
        value instanceof BigDecimal number
            ? DataType.decimal(DataType.MAX_PRECISION, number.scale())
            : Values.typeOf(value);
    classes.add(new OfClass(Field.of(name, type), builders.apply(type)));
    return classes.get(classes.size() - 1);
  }

  /** Returns the types that the values have. */
  public List<DataType> types() {
    return classes.stream().map(kind -> kind.field.type()).toList();
  }

  /**
   * Returns all rows in a type, or null if one does not fit. No more rows may be set.
   *
   * @param change brings a value to the type's class if it can; it must leave one of that class
   *     alone
   */
  public @Nullable Vector as(DataType type, int rows, Function<Object, @Nullable Object> change) {
    List<Vector> kinds = classes.stream().map(kind -> kind.finish(rows)).toList();
    if (kinds.isEmpty() || types().equals(List.of(type))) {
      return kinds.isEmpty() ? new Constant(type, null) : kinds.get(0);
    }
    ColumnBuilder builder = builders.apply(type);
    Batch out = new Batch();
    for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
      List<Batch> batches = kinds.stream().map(scan::read).toList();
      out.reset(scan.count());
      for (int i = 0; i < out.size; i++) {
        Object value = null;
        for (int kind = 0; kind < kinds.size() && value == null; kind++) {
          value = Values.get(kinds.get(kind).type(), batches.get(kind), i);
        }
        if (!Values.trySet(type, out, i, value == null ? null : change.apply(value))) {
          return null;
        }
      }
      builder.add(out);
    }
    return builder.build();
  }
}
