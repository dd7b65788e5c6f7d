package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** A function of the boxed values of several columns, which gives null if any of them is null. */
final class Boxed {
  /** The values of one row. */
  record Cells(Object[] values) {
    String text(int i) {
      return (String) values[i];
    }

    long whole(int i) {
      return ((Number) values[i]).longValue();
    }
  }

  private Boxed() {}

  static Vector of(
      DataType type, List<Named> columns, boolean mayFail, Function<Cells, @Nullable Object> rule) {
    Object[] fixed =
        columns.stream()
            .skip(1)
            .map(column -> column.vector() instanceof Constant constant ? constant.value() : null)
            .toArray();
    if (Stream.of(fixed).allMatch(Objects::nonNull)) {
      return PerValue.of(
              columns.get(0),
              type,
              value -> {
                Object[] row = new Object[1 + fixed.length];
                row[0] = value;
                System.arraycopy(fixed, 0, row, 1, fixed.length);
                return rule.apply(new Cells(row));
              })
          .failingIf(mayFail);
    }
    Field field = columns.get(0).field().withType(type);
    return new Vector(type, columns.stream().map(Named::vector).toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        List<Batch> in = columns.stream().map(column -> scan.read(column.vector())).toList();
        in.forEach(out::addNulls);
        Object[] row = new Object[in.size()];
        for (int i = 0; i < out.size; i++) {
          if (!out.isNull(i)) {
            for (int j = 0; j < row.length; j++) {
              row[j] = requireNonNull(Values.get(columns.get(j).type(), in.get(j), i));
            }
            Values.set(field, out, i, rule.apply(new Cells(row)));
          }
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return mayFail || super.mayFail();
      }
    };
  }
}
