package quire.core.internal.operator.reshape;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.function.nested.NestedKernels;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stretches;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Gives a row for each element of some lists, which go side by side. Other columns repeat. */
public final class Explode {
  private Explode() {}

  /**
   * Returns the table with each of some lists replaced by its elements.
   *
   * @param keepEmpty whether a row with no elements stays, with nulls
   * @param pad whether a shorter list is filled with nulls, as a null one always is, or is an error
   */
  public static Table of(Table table, List<String> names, boolean keepEmpty, boolean pad) {
    Extent rows = table.extent();
    Map<String, Vector> lists = new LinkedHashMap<>();
    for (String name : names) {
      Vector list = NestedKernels.list(Named.in(table, name)).vector();
      lists.put(name, new Deferred(list.type(), () -> Nesting.columnar(list, rows.size()), list));
    }
    boolean aligned = lists.size() == 1 && !keepEmpty;
    Vector[] lengths = lists.values().stream().map(Nesting::lengths).toArray(Vector[]::new);
    Vector counts =
        aligned ? lengths[0] : counts(List.copyOf(lists.keySet()), lengths, keepEmpty ? 1 : 0, pad);
    Once<Stretches> laid = new Once<>(() -> Nesting.stretches(counts, rows.size()));
    Vector owners = new Deferred(DataType.LONG, () -> laid.get().owners());
    List<Named> columns = new ArrayList<>();
    for (Named column : Named.all(table)) {
      Vector list = lists.get(column.name());
      if (list == null) {
        columns.add(column.with(Gather.of(column.vector(), owners)));
      } else {
        Vector elements = Nesting.flatten(list, rows);
        Vector position =
            new Deferred(
                DataType.LONG,
                () -> Arithmetic.MINUS.of(Sequence.ROWS, Gather.of(laid.get().starts(), owners)));
        columns.add(
            column.with(
                aligned
                    ? elements
                    : ListVector.ofLengths(Nesting.lengths(list), rows, elements)
                        .at(owners)
                        .get(position)));
      }
    }
    return Named.table(
        columns, Extent.lazy(() -> Layout.checkRows(Nesting.total(counts, rows.size()))));
  }

  private static Vector counts(List<String> names, Vector[] lengths, int least, boolean pad) {
    return new Vector(DataType.LONG, lengths) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch[] in = Stream.of(lengths).map(scan::read).toArray(Batch[]::new);
        for (int i = 0; i < out.size; i++) {
          int longest = -1;
          for (int k = 0; k < in.length; k++) {
            if (in[k].isNull(i)) {
              continue;
            }
            if (!pad && longest >= 0 && in[k].values[i] != in[longest].values[i]) {
              throw new QuireException(
                  "Lists that are exploded together must be equally long, but in row "
                      + scan.row(i)
                      + " '"
                      + names.get(longest)
                      + "' has "
                      + in[longest].values[i]
                      + " elements and '"
                      + names.get(k)
                      + "' has "
                      + in[k].values[i]);
            }
            longest = longest < 0 || in[k].values[i] > in[longest].values[i] ? k : longest;
          }
          out.values[i] = Math.max(least, longest < 0 ? 0 : in[longest].values[i]);
        }
        return out;
      }
    };
  }
}
