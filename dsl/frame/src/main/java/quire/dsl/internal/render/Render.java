package quire.dsl.internal.render;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;

/** Tables for people. Only the cells that appear are read, and no result ends with a newline. */
public final class Render {
  private static final int ALL_ROWS = 20;
  private static final int SOME_ROWS = 10;
  private static final int WIDEST_CELL = 40;
  private static final int WIDEST_HTML_CELL = 200;
  private static final String GAP = "...";

  /** The first and last rows of a table. */
  private record Ends(Table first, Table last, long size) {
    static int check(int rows) {
      if (rows < 0) {
        throw new QuireException("The number of rows to show cannot be negative, but is " + rows);
      }
      return rows;
    }

    static Ends of(Table table, int rows) {
      long size = table.extent().rowCount();
      int last = size <= check(rows) ? 0 : rows / 2;
      return new Ends(table.head(rows - last), Pieces.tail(table, last), size);
    }

    boolean hasGap() {
      return first.size() + last.size() < size;
    }

    List<String> cells(int column, Function<Column, List<String>> texts) {
      Column top = first.column(column);
      List<@Nullable Object> values = new ArrayList<>();
      top.forEach(values::add);
      last.column(column).forEach(values::add);
      List<String> cells = new ArrayList<>(texts.apply(Column.of("", top.type(), values)));
      if (hasGap()) {
        cells.add(first.size(), GAP);
      }
      return cells;
    }

    /** Returns the exact text of each row, after {@code escape}. */
    List<List<String>> rows(UnaryOperator<String> escape) {
      return rowsOf(all -> all.stream().map(Cells::exact).map(escape).toList());
    }

    List<List<String>> rowsOf(Function<Column, List<String>> texts) {
      List<List<String>> columns =
          IntStream.range(0, first.schema().size()).mapToObj(i -> cells(i, texts)).toList();
      return IntStream.range(0, columns.isEmpty() ? 0 : columns.get(0).size())
          .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
          .toList();
    }
  }

  private Render() {}

  /** Returns all rows of a short table, and the first and last five of a longer one. */
  public static String text(Table table) {
    return text(table, table.extent().rowCount() <= ALL_ROWS ? ALL_ROWS : SOME_ROWS);
  }

  /**
   * Returns at most {@code rows} rows, half from each end, and the columns that fit the terminal.
   */
  public static String text(Table table, int rows) {
    return text(table, Ends.of(table, rows), Terminal.width(), shape(table));
  }

  /** Returns the first rows, above the shape of the whole table. */
  public static String head(Table table, int rows, int room) {
    return text(
        table,
        new Ends(table.head(Ends.check(rows)), table.head(0), table.extent().rowCount()),
        room,
        shape(table));
  }

  /** Returns all of a table that is the start of another, above some words about that one. */
  public static String excerpt(Table table, String shape) {
    return text(table, Ends.of(table, table.size()), Terminal.width(), shape);
  }

  private static String text(Table table, Ends ends, int room, String shape) {
    int columns = table.schema().size();
    if (columns == 0) {
      return shape;
    }
    List<Grid.Strip> left = new ArrayList<>();
    Deque<Grid.Strip> right = new ArrayDeque<>();
    int used = -Grid.GAP;
    // Three from the left for each one from the right: keys come first, and results last.
    for (int taken = 0; taken < columns; taken++) {
      boolean fromRight = taken % 4 == 1;
      Grid.Strip strip = strip(ends, fromRight ? columns - 1 - right.size() : left.size(), room);
      used += Grid.GAP + strip.width();
      if (taken > 0 && used + (taken < columns - 1 ? Grid.GAP + GAP.length() : 0) > room) {
        break;
      }
      if (fromRight) {
        right.addFirst(strip);
      } else {
        left.add(strip);
      }
    }
    List<String> hidden = table.schema().names().subList(left.size(), columns - right.size());
    String foot = shape;
    if (!hidden.isEmpty()) {
      int lines = left.get(0).cells().size();
      left.add(new Grid.Strip(List.of(GAP, ""), Collections.nCopies(lines, GAP), false));
      foot += "; " + count(hidden.size(), "column") + " not shown: " + String.join(", ", hidden);
    }
    left.addAll(right);
    return Grid.of(left) + "\n" + Terminal.fit(foot, Math.max(room, shape.length() + 4));
  }

  private static Grid.Strip strip(Ends ends, int column, int room) {
    Field field = ends.first().schema().get(column);
    int columns = ends.first().schema().size();
    int most = Math.max(8, Math.min(room - 5, Math.max(WIDEST_CELL, room / columns - Grid.GAP)));
    boolean numeric = field.type().isNumeric();
    return new Grid.Strip(
        List.of(Terminal.fit(field.name(), most), field.type().toString()),
        ends.cells(column, Cells::of).stream()
            .map(cell -> numeric ? cell : Terminal.fit(cell, most))
            .toList(),
        numeric);
  }

  /** Returns at most {@code rows} rows of every column as a GitHub table, with exact values. */
  public static String markdown(Table table, int rows) {
    Ends ends = Ends.of(table, rows);
    List<List<String>> lines = new ArrayList<>();
    lines.add(table.schema().names().stream().map(Render::escapeMarkdown).toList());
    lines.add(table.schema().types().stream().map(t -> t.isNumeric() ? "---:" : "---").toList());
    lines.addAll(ends.rows(Render::escapeMarkdown));
    String grid =
        lines.stream()
            .map(line -> "| " + String.join(" | ", line) + " |")
            .collect(Collectors.joining("\n"));
    return ends.hasGap() ? grid + "\n\n" + shape(table) : grid;
  }

  private static String escapeMarkdown(String text) {
    // An underscore inside a word is no markup. The second rule keeps addresses from being links.
    return Terminal.escape(text)
        .replaceAll("[\\\\`*\\[\\]<>|~&$@]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0")
        .replaceAll(":(?=//)|(?<=www)\\.", "\\\\$0");
  }

  /** Returns at most {@code rows} rows of every column as an HTML table, with exact values. */
  public static String html(Table table, int rows) {
    return html(table.schema(), Ends.of(table, rows).rows(Render::escapeHtml), shape(table));
  }

  /** As {@link #excerpt}, in HTML: with floats rounded, and long texts cut. */
  public static String htmlExcerpt(Table table, String shape) {
    List<List<String>> rows =
        Ends.of(table, table.size())
            .rowsOf(
                column ->
                    Cells.of(column).stream()
                        .map(cell -> escapeHtml(Terminal.fit(cell, WIDEST_HTML_CELL)))
                        .toList());
    return html(table.schema(), rows, shape);
  }

  private static String html(Schema schema, List<List<String>> rows, String shape) {
    StringBuilder out = new StringBuilder("<table>\n<caption>" + shape + "</caption>\n");
    out.append("<thead>\n");
    htmlRow(out, schema, "th", schema.names().stream().map(Render::escapeHtml).toList());
    htmlRow(
        out,
        schema,
        "td",
        schema.types().stream().map(type -> escapeHtml(type.toString())).toList());
    out.append("</thead>\n<tbody>\n");
    rows.forEach(row -> htmlRow(out, schema, "td", row));
    return out.append("</tbody>\n</table>").toString();
  }

  private static void htmlRow(StringBuilder out, Schema schema, String tag, List<String> cells) {
    out.append("<tr>");
    for (int i = 0; i < cells.size(); i++) {
      String style = schema.get(i).type().isNumeric() ? " style=\"text-align:right\"" : "";
      out.append("<" + tag + style + ">" + cells.get(i) + "</" + tag + ">");
    }
    out.append("</tr>\n");
  }

  /** Returns HTML that shows a text as it is. */
  public static String escapeHtml(String text) {
    return Terminal.escape(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** Returns the rows if they are at hand, and otherwise the schema. Never computes or throws. */
  public static String summary(Table table) {
    String schema = "Frame " + Terminal.escape(Names.list(table.schema().fields()));
    try {
      return table.isAtHand() ? text(table) : schema + "; show() computes its rows";
    } catch (RuntimeException e) {
      return schema + "; its rows cannot be read: " + e.getMessage();
    }
  }

  /** Returns words such as "1,000 rows, 1 column". */
  public static String shape(Table table) {
    return count(table.extent().rowCount(), "row") + ", " + count(table.schema().size(), "column");
  }

  /** Returns a number with its noun, such as "1,000 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
