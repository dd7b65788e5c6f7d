package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** The keys of a table, sorted once on first use, to find the rows of one key by binary search. */
public final class SortedKeys {
  private final Table table;
  private final List<Named> keys;
  // The sorted keys, and last the row of each.
  private final Once<List<Stored>> sorted;

  public SortedKeys(Table table, List<String> names) {
    if (names.isEmpty()) {
      throw new QuireException("An index needs at least one key");
    }
    this.table = table;
    keys = Named.all(table.select(names));
    sorted =
        new Once<>(
            () -> {
              Vector order =
                  Order.of(
                      keys.stream().map(key -> SortKey.ascending(key.vector())).toList(),
                      table.size());
              return Materializer.vectors(
                  Stream.concat(
                          keys.stream().map(key -> Gather.of(OrderKeys.of(key.vector()), order)),
                          Stream.of(order))
                      .toList(),
                  table.size());
            });
  }

  /** Returns the rows, in their order, whose first keys have these values. Null finds null. */
  public Table find(List<? extends @Nullable Object> values) {
    if (values.isEmpty() || values.size() > keys.size()) {
      throw new QuireException(
          "The index has the keys "
              + Names.list(keys.stream().map(Named::name).toList())
              + ", but was given "
              + values.size()
              + " values");
    }
    List<Batch> probes = new ArrayList<>();
    for (int k = 0; k < values.size(); k++) {
      Object value = values.get(k);
      Named key = keys.get(k);
      Named literal =
          Named.of(
              "literal", new Constant(value == null ? key.type() : Values.typeOf(value), value));
      Optional<Vector> probe = Comparison.onlyEqual(literal, key);
      probe.ifPresent(constant -> probes.add(new Scan().seek(0, 1).read(OrderKeys.of(constant))));
    }
    if (probes.size() < values.size()) {
      return table.head(0);
    }
    int from = search(probes, 0, 0);
    int count = search(probes, from, 1) - from;
    Vector rows = Gather.of(sorted.get().get(keys.size()), new Sequence(Extent.of(from)));
    return table.take(
        probes.size() == keys.size() ? rows : Order.arrange(rows, count, List.of(rows)).get(0),
        Extent.of(count));
  }

  /** Returns the first position whose keys compare with the probes as {@code least} or above. */
  private int search(List<Batch> probes, int from, int least) {
    Scan scan = new Scan();
    int[] row = new int[1];
    int low = from;
    int high = table.size();
    while (low < high) {
      row[0] = (low + high) >>> 1;
      scan.seek(row, 1);
      int order = 0;
      for (int k = 0; order == 0 && k < probes.size(); k++) {
        order =
            compare(
                scan.read(sorted.get().get(k)), probes.get(k), Slots.isText(keys.get(k).type()));
      }
      if (order >= least) {
        high = row[0];
      } else {
        low = row[0] + 1;
      }
    }
    return low;
  }

  private static int compare(Batch a, Batch b, boolean text) {
    if (a.isNull(0) || b.isNull(0)) {
      return Boolean.compare(a.isNull(0), b.isNull(0));
    }
    return text
        ? a.dictionary.compare(a.code(0), b.dictionary, b.code(0))
        : Long.compare(a.values[0], b.values[0]);
  }
}
