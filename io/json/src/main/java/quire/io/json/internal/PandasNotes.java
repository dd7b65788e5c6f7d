package quire.io.json.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.RowNumbers;

/** What pandas says of a frame in the Parquet or Arrow file that it writes. */
public final class PandasNotes {
  /** The key of the notes in a file's metadata. */
  public static final String KEY = "pandas";

  private final JsonTree notes;
  private final Map<String, String> types = new HashMap<>();

  public PandasNotes(@Nullable String json) {
    notes = JsonTree.parse(json);
    for (JsonTree column : notes.get("columns").elements()) {
      JsonTree stored = column.get("field_name");
      types.put(
          (stored.isScalar() ? stored : column.get("name")).text(),
          column.get("pandas_type").text());
    }
  }

  /** Returns pandas' name for the type of a column, or the empty string. */
  public String type(String column) {
    return types.getOrDefault(column, "");
  }

  /**
   * Returns a table with its range index, which is stored only in the notes, as the first column.
   * It is named as by {@code reset_index()}, and left out if it has no name and counts the rows.
   */
  public Table withIndex(Table table) {
    List<JsonTree> levels = notes.get("index_columns").elements();
    if (levels.size() != 1 || !levels.get(0).get("kind").text().equals("range")) {
      return table;
    }
    JsonTree range = levels.get(0);
    long start = Long.parseLong(range.get("start").text());
    long step = Long.parseLong(range.get("step").text());
    long span = Long.parseLong(range.get("stop").text()) - start;
    boolean named = range.get("name").isScalar();
    String name =
        named ? range.get("name").text() : table.schema().contains("index") ? "level_0" : "index";
    // The notes outlive a filter or a split of the table, and then describe other rows.
    boolean stale =
        step == 0 || Math.max(0, -Math.floorDiv(-span, step)) != table.extent().rowCount();
    if (stale || table.schema().contains(name) || (!named && start == 0 && step == 1)) {
      return table;
    }
    Layout parts = table.extent().largeParts();
    Vector index = parts == null ? range(start, step) : range(start, step, parts);
    Field field = Field.of(name, DataType.LONG);
    List<Field> fields = new ArrayList<>(List.of(named ? field : RowNumbers.mark(field)));
    table.schema().forEach(fields::add);
    List<Vector> vectors = Stream.concat(Stream.of(index), table.vectors().stream()).toList();
    return new Table(Schema.of(fields), vectors, table.extent());
  }

  private static Vector range(long start, long step) {
    return Kernel.ofLongs(DataType.LONG, Sequence.ROWS, row -> start + step * row);
  }

  private static Vector range(long start, long step, Layout parts) {
    List<Vector> ranges = new ArrayList<>();
    long next = start;
    for (int part = 0; part < parts.parts(); part++) {
      ranges.add(range(next, step));
      next += step * parts.size(part);
    }
    return Concat.of(DataType.LONG, () -> parts, ranges);
  }
}
