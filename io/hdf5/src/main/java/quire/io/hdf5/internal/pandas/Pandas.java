package quire.io.hdf5.internal.pandas;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Texts;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Unsupported;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.read.Strand;

/** Recognises the groups that pandas writes, and holds what its two formats share. */
public final class Pandas {
  private Pandas() {}

  /**
   * Returns what pandas calls the object in a group, such as {@code frame_table}, if it is one of
   * its own.
   */
  public static Optional<String> kind(Hdf5Object node) {
    return node.isGroup() ? node.text("pandas_type") : Optional.empty();
  }

  /** Opens a group that has a {@link #kind}. */
  public static Hdf5Table open(Hdf5Object group) {
    String kind = kind(group).orElseThrow();
    return group.parse(
        () ->
            switch (kind) {
              case "frame" -> new FixedFormat(group).frame();
              case "series" -> new FixedFormat(group).series();
              case "frame_table", "series_table" ->
                  new TableFormat(group).open(kind.startsWith("series"));
              default -> throw Unsupported.feature("the pandas type " + kind);
            });
  }

  /** Returns the shape that pandas gives the object in a group, without reading its values. */
  public static String shape(Hdf5Object group) {
    String kind = kind(group).orElseThrow();
    return group.parse(
        () -> {
          boolean series = kind.startsWith("series");
          if (kind.endsWith("_table")) {
            TableFormat table = new TableFormat(group);
            return table.rows() + (series ? "" : " x " + table.width());
          }
          FixedFormat fixed = new FixedFormat(group);
          return series
              ? Long.toString(fixed.length("index"))
              : fixed.length("axis1") + " x " + fixed.length("axis0");
        });
  }

  /** Returns an attribute as PyTables gives it to pandas: unpickled, and None if it is absent. */
  static Object attribute(Hdf5Object node, String name) {
    Object value = node.attribute(name).orElse(Pickle.NONE);
    if (!(value instanceof byte[] bytes)) {
      return value;
    }
    return bytes.length > 1 && bytes[bytes.length - 1] == '.'
        ? Pickle.read(ByteBuffer.wrap(bytes))
        : new String(bytes, StandardCharsets.UTF_8);
  }

  static Hdf5Object member(Hdf5Object group, String name) {
    return group
        .find(name, false)
        .orElseThrow(() -> group.error("is a pandas object that lacks its member " + name));
  }

  /** Returns the name of a column, as Python's {@code str} gives it. */
  static String label(Object python) {
    return python instanceof Pickle.Items
        ? tuple(Pickle.list(python).stream().map(PythonObjects::value).toList())
        : text(PythonObjects.value(python));
  }

  static String tuple(List<?> parts) {
    return parts.stream()
        .map(part -> part instanceof String ? "'" + part + "'" : text(part))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  static String text(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    return value instanceof Boolean truth
        ? (truth ? "True" : "False")
        : value == null ? "nan" : Texts.of(value);
  }

  /** Puts an index of one level before the columns, unless it is unnamed and counts the rows. */
  static List<Strand> withIndex(Strand index, Object name, long rows, List<Strand> columns) {
    if (name == Pickle.NONE && countsRows(index, Layout.checkRows(rows))) {
      return columns;
    }
    boolean taken = columns.stream().anyMatch(column -> column.field().name().equals("index"));
    String label = name != Pickle.NONE ? label(name) : taken ? "level_0" : "index";
    return Stream.concat(Stream.of(index.named(label)), columns.stream()).toList();
  }

  private static boolean countsRows(Strand index, int rows) {
    if (!index.type().isInteger() || !index.field().metadata().isEmpty()) {
      return rows == 0;
    }
    Vector vector = index.from().apply(0);
    Layout blocks = Layout.blocks(rows);
    AtomicBoolean counts = new AtomicBoolean(true);
    Parallel.forEach(
        "reading the index",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
              counts.get() && scan.next(); ) {
            Batch batch = scan.read(vector);
            for (int i = 0; i < batch.size; i++) {
              if (batch.isNull(i) || batch.values[i] != scan.row(i)) {
                counts.set(false);
              }
            }
          }
        });
    return counts.get();
  }

  /** Returns the values of a short column, such as one of names. */
  static List<@Nullable Object> values(Strand strand, long rows) {
    return new Table(
            Schema.of(strand.field()), List.of(strand.from().apply(0)), Layout.checkRows(rows))
        .column(0)
        .toList();
  }
}
