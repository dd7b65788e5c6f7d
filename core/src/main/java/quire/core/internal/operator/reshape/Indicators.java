package quire.core.internal.operator.reshape;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.operator.join.JoinTable;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Turns a column into a 0 or 1 for each of some categories, and back. */
public final class Indicators {
  private Indicators() {}

  /** Returns a BYTE vector for each row of a one-column table of distinct values. */
  public static List<Vector> of(Named column, Extent rows, Table categories, boolean ignoreUnseen) {
    Vector codes = codes(column, rows, categories, ignoreUnseen);
    return IntStream.range(0, categories.size()).mapToObj(code -> indicator(codes, code)).toList();
  }

  /** Returns the number of each value's category, or -1. */
  static Vector codes(Named column, Extent rows, Table categories, boolean ignoreUnseen) {
    Named known = Named.of(column.name(), categories.vector(0));
    DataType type =
        Widening.of(column.type(), known.type())
            .orElseThrow(() -> Operands.mismatch("join", column, known));
    Vector key = Casts.exact(column, type);
    Vector found =
        new Deferred(
            DataType.LONG,
            () ->
                new JoinTable(List.of(Casts.exact(known, type)), categories.size())
                    .probe(List.of(key), rows)
                    .numbers(),
            key);
    return new Vector(DataType.LONG, found) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(found);
        for (int i = 0; i < out.size; i++) {
          out.values[i] = in.isNull(i) ? -1 : in.values[i];
          if (in.isNull(i) && !ignoreUnseen && !scan.read(column.vector()).isNull(i)) {
            throw new QuireException(
                "Column '"
                    + column.name()
                    + "' has the value '"
                    + Texts.of(Values.get(column.type(), scan.read(column.vector()), i))
                    + "', which the encoder was not fitted on; ignoreUnseen() gives it zeros");
          }
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return !ignoreUnseen || super.mayFail();
      }
    };
  }

  private static Vector indicator(Vector codes, long code) {
    return new Kernel(
        DataType.BYTE,
        (in, out) -> {
          long[] values = in[0].values;
          for (int i = 0; i < out.size; i++) {
            out.values[i] = values[i] == code ? 1 : 0;
          }
        },
        codes) {
      @Override
      public Zone summary() {
        return Zone.of(false, 0, 1);
      }
    };
  }

  /**
   * Returns the number of the indicator that is 1, counting from {@code first}.
   *
   * @param none the number where all are 0, or -1 for null
   */
  public static Vector which(List<Named> indicators, int first, int none) {
    Vector[] reals =
        indicators.stream()
            .map(each -> Casts.toDouble(each.requireNumeric().vector()))
            .toArray(Vector[]::new);
    return new Vector(DataType.LONG, reals) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Arrays.fill(out.values, 0, out.size, none);
        // A scan for each indicator, or thousands of them would each keep a batch.
        for (int k = 0; k < reals.length; k++) {
          Scan own =
              scan.isRun()
                  ? new Scan().seek(scan.from(), out.size)
                  : new Scan().seek(scan.rows(), out.size);
          Batch in = own.read(reals[k]);
          out.addNulls(in);
          for (int i = 0; i < out.size; i++) {
            if (!in.isNull(i) && in.real(i) != 0) {
              if (in.real(i) != 1 || out.values[i] != none) {
                throw new QuireException(
                    "Row "
                        + scan.row(i)
                        + " is not one-hot: '"
                        + indicators.get(k).name()
                        + "' is "
                        + Texts.ofDouble(in.real(i))
                        + ", and a row may have only zeros and a single 1");
              }
              out.values[i] = (long) first + k;
            }
          }
        }
        for (int i = 0; i < out.size; i++) {
          if (out.values[i] < 0) {
            out.setNull(i);
          }
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }
}
