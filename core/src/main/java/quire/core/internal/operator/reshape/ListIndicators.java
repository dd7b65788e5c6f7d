package quire.core.internal.operator.reshape;

import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.NestedWriter;
import quire.core.internal.data.Zone;
import quire.core.internal.function.nested.NestedKernels;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.BatchVector;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Turns a list into a 0 or 1 for each of some categories, which says whether it holds that. */
public final class ListIndicators {
  private ListIndicators() {}

  /** Returns a BYTE vector for each row of a one-column table of distinct values. */
  public static List<Vector> of(Named list, Extent rows, Table categories, boolean ignoreUnseen) {
    Vector source = NestedKernels.list(list).vector();
    Vector columns = new Deferred(list.type(), () -> Nesting.columnar(source, rows.size()), source);
    Vector lengths = Nesting.lengths(columns);
    Extent elements = Extent.lazy(() -> Layout.checkRows(Nesting.total(lengths, rows.size())));
    Vector codes =
        ListVector.ofLengths(
            lengths,
            rows,
            Indicators.codes(
                list.with(Nesting.flatten(columns, rows)), elements, categories, ignoreUnseen));
    return IntStream.range(0, categories.size()).mapToObj(code -> indicator(codes, code)).toList();
  }

  private static Vector indicator(Vector codes, long code) {
    return new Vector(DataType.BYTE, codes) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        ListBatch in = ListBatch.read(scan, codes);
        for (int i = 0; i < out.size; i++) {
          long found = 0;
          for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
            found |= in.values.values[at] == code ? 1 : 0;
          }
          out.values[i] = found;
        }
        return out;
      }

      @Override
      public Zone summary() {
        return Zone.of(false, 0, 1);
      }
    };
  }

  /** Returns the list of the categories, from {@code first} on, whose indicators are not 0. */
  public static Vector invert(List<Named> indicators, Table categories, int first) {
    Vector[] reals =
        indicators.stream()
            .map(each -> Casts.toDouble(each.requireNumeric().vector()))
            .toArray(Vector[]::new);
    DataType element = categories.vector(0).type();
    Batch values = BatchVector.readAll(categories.vector(0), categories.size());
    Kernel.Loop loop =
        (in, out) -> {
          NestedWriter writer = new NestedWriter();
          for (int i = 0; i < out.size; i++) {
            for (int k = 0; k < in.length; k++) {
              if (in[k].real(i) != 0) {
                writer.add(element, values, first + k);
              }
            }
            writer.endList().finish(out, i);
          }
        };
    return new Kernel(DataType.list(element), loop, reals);
  }
}
