package quire.core.internal.operator.aggregate;

import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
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
  private final Scan scan = new Scan();
  private final FastByteArrayOutputStream text = new FastByteArrayOutputStream();
  private boolean any;

  private Joined(Clusters clusters, String name, String separator) {
    this.clusters = clusters;
    this.name = name;
    this.separator = separator.getBytes(StandardCharsets.UTF_8);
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
                  new Joined(clusters, column.name(), separator)
                      .join(
                          ranges.start(range),
                          ranges.end(range),
                          new ColumnBuilder(DataType.STRING, store))));
    }
  }

  private List<Run> join(int first, int last, ColumnBuilder results) {
    List<Vector> read = List.of(clusters.ids(), clusters.column(0));
    int from = clusters.start(first, 0);
    int group = first;
    for (scan.over(from, clusters.start(last, from)); scan.next(read); ) {
      long[] ids = scan.read(read.get(0)).values;
      Batch texts = scan.read(read.get(1));
      for (int i = 0; i < texts.size; i++) {
        for (; group < ids[i]; group++) {
          finish(results);
        }
        if (!texts.isNull(i)) {
          append(texts.dictionary, texts.code(i));
        }
      }
    }
    for (; group < last; group++) {
      finish(results);
    }
    return results.finish();
  }

  private void append(Dictionary texts, int code) {
    if ((long) text.length + separator.length + texts.length(code) > MOST_BYTES) {
      throw new QuireException("The joined texts of a group of '" + name + "' would exceed 1 GiB");
    }
    text.write(separator, 0, any ? separator.length : 0);
    text.write(texts.bytes(), texts.start(code), texts.length(code));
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
