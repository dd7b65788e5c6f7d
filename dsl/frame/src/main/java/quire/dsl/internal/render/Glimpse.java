package quire.dsl.internal.render;

import java.util.ArrayList;
import java.util.List;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.vector.Table;

/** A table on its side, so that every column of a wide one shows. */
public final class Glimpse {
  private static final int ROWS = 10;
  private static final int WIDEST_LABEL = 40;
  private static final int LEAST_ROOM = 20;

  private Glimpse() {}

  /**
   * Returns the shape, and then a line for each column: its name, its type and its first values.
   */
  public static String of(Table table, int room) {
    Schema schema = table.schema();
    List<String> names = labels(schema.names());
    List<String> types = labels(schema.fields().stream().map(Field::type).toList());
    Table first = table.head(ROWS);
    List<String> lines = new ArrayList<>(List.of(Render.shape(table)));
    for (int i = 0; i < schema.size(); i++) {
      String label = names.get(i) + "  " + types.get(i) + "  ";
      String values =
          String.join(", ", Cells.of(first.column(i)))
              + (table.extent().atMost(ROWS + 1) > ROWS ? ", ..." : "");
      lines.add(
          (label + Terminal.fit(values, Math.max(LEAST_ROOM, room - Terminal.width(label))))
              .stripTrailing());
    }
    return String.join("\n", lines);
  }

  private static List<String> labels(List<?> values) {
    List<String> texts =
        values.stream().map(value -> Terminal.fit(value.toString(), WIDEST_LABEL)).toList();
    int width = texts.stream().mapToInt(Terminal::width).max().orElse(0);
    return texts.stream().map(text -> Terminal.pad(text, width, false)).toList();
  }
}
