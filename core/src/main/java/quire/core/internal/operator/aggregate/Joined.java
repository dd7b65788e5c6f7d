package quire.core.internal.operator.aggregate;

import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Joins the texts of each group, in the order of its rows. One result must fit in the heap. */
final class Joined {
  private static final int MOST_BYTES = 1 << 30;
  private final Clusters clusters;
  private final String name;
  private final byte[] separator;

  private final FastByteArrayOutputStream text = new FastByteArrayOutputStream();
  private int reached;
  private boolean any;

  private Joined(Clusters clusters, String name, byte[] separator) {
    this.clusters = clusters;
    this.name = name;
    this.separator = separator;
  }

  static Aggregate of(Named column, String separator) {
    column.require(DataType.STRING::equals, "STRING");
    return new Aggregate(
        DataType.STRING,
        pass -> new Deferred(DataType.STRING, () -> of(pass.grouping(), column, separator)),
        column.vector());
  }

  private static Vector of(Grouping grouping, Named column, String separator) {
    Clusters clusters = new Clusters(grouping, List.of(column.vector()));
    Layout ranges = clusters.ranges();
    try (Store store = new Store()) {
      return Stored.of(
          DataType.STRING,
          Parallel.map(
              "aggregating",
              ranges.parts(),
              range ->
                  new Joined(clusters, column.name(), separator.getBytes(StandardCharsets.UTF_8))
                      .join(
                          ranges.start(range),
                          ranges.end(range),
                          new ColumnBuilder(DataType.STRING, store))));
    }
  }

  private List<Run> join(int first, int last, ColumnBuilder results) {
    int from = clusters.start(first, 0);
    int to = clusters.start(last, from);
    if (last - first == 1 && to - from > Tuning.block()) {
      share(from, to, first, results);
    } else {
      read(from, to, first, results);
    }
    for (int group = Math.max(first, reached); group < last; group++) {
      finish(results);
    }
    return results.finish();
  }

  /** Joins each block of one large group by itself, and then their texts. */
  private void share(int from, int to, int group, ColumnBuilder results) {
    Layout blocks = Layout.blocks(to - from);
    Parallel.<Joined>ordered(
        "aggregating",
        blocks.parts(),
        2 * Caller.threads(),
        () ->
            block ->
                new Joined(clusters, name, separator)
                    .read(from + blocks.start(block), from + blocks.end(block), group, results),
        part -> {
          if (part.any) {
            append(part.text.array, 0, part.text.length);
          }
        });
  }

  /** Takes in some rows, and finishes each group that they pass the end of. */
  private Joined read(int from, int to, int group, ColumnBuilder results) {
    List<Vector> read = List.of(clusters.ids(), clusters.column(0));
    reached = group;
    for (Scan scan = new Scan().over(from, to); scan.next(read); ) {
      long[] ids = scan.read(read.get(0)).values;
      Batch texts = scan.read(read.get(1));
      Dictionary entries = texts.dictionary;
      for (int i = 0; i < texts.size; i++) {
        for (; reached < ids[i]; reached++) {
          finish(results);
        }
        if (!texts.isNull(i)) {
          append(entries.bytes(), entries.start(texts.code(i)), entries.length(texts.code(i)));
        }
      }
    }
    return this;
  }

  private void append(byte[] bytes, int from, int length) {
    if ((long) text.length + separator.length + length > MOST_BYTES) {
      throw new QuireException("The joined texts of a group of '" + name + "' would exceed 1 GiB");
    }
    text.write(separator, 0, any ? separator.length : 0);
    text.write(bytes, from, length);
    any = true;
  }

  private void finish(ColumnBuilder results) {
    if (any) {
      results.addText(text.array, 0, text.length);
    } else {
      results.addNull();
    }
    text.reset();
    any = false;
  }
}
