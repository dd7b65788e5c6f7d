package quire.testing;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Reading;
import quire.core.internal.vector.Table;
import quire.dsl.internal.render.Cells;
import quire.dsl.internal.render.Terminal;

/** Reads and writes table literals. */
final class Literal {
  /** A cell's text, and whether it stood in quotes. */
  private record Cell(String text, boolean quoted, int line) {
    boolean isNull() {
      return !quoted && text.equals("null");
    }
  }

  private record Heading(String name, @Nullable DataType type) {}

  private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
  private static final Pattern CELL = Pattern.compile("\\s*+(" + QUOTED + "[^|]*+|[^|]*+)(\\||$)");
  private static final Pattern TEXT = Pattern.compile(QUOTED);
  private static final Pattern HEADING =
      Pattern.compile("(?:" + QUOTED + "|([^:]*?))(?:\\s*:([^:]*|[^:<]*<.*))?");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|.)");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|NaN|Infinity)");
  private static final Pattern CODE = Pattern.compile("[-+]?0\\d.*");
  private static final List<DataType> INFERRED =
      List.of(
          DataType.BOOL,
          DataType.LONG,
          DataType.DOUBLE,
          DataType.DATE,
          DataType.TIME,
          DataType.DATETIME,
          DataType.DATETIME_NS,
          DataType.INSTANT,
          DataType.INSTANT_NS);

  private Literal() {}

  static Table parse(String literal) {
    List<String> lines = literal.lines().toList();
    List<Heading> headings = List.of();
    List<List<Cell>> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int line = i + 1;
      if (lines.get(i).isBlank()) {
        continue;
      }
      List<String> parts = split(lines.get(i));
      if (headings.isEmpty()) {
        headings = parts.stream().map(part -> heading(part, line)).toList();
      } else if (parts.size() == headings.size()) {
        rows.add(parts.stream().map(part -> cell(part, line)).toList());
      } else {
        throw error(line, "it has " + parts.size() + " cells for " + headings.size() + " columns");
      }
    }
    List<Column> columns = new ArrayList<>();
    for (Heading heading : headings) {
      int position = columns.size();
      columns.add(column(heading, rows.stream().map(row -> row.get(position)).toList()));
    }
    return Table.of(Cursor.of(columns));
  }

  static Schema schema(String header) {
    List<Field> fields = new ArrayList<>();
    for (String part : split(header.strip())) {
      Heading heading = heading(part, 1);
      if (heading.type() == null) {
        throw new QuireException("Column '" + heading.name() + "' needs a type, as in qty:LONG");
      }
      fields.add(Field.of(heading.name(), heading.type()));
    }
    return Schema.of(fields);
  }

  private static List<String> split(String line) {
    List<String> parts = new ArrayList<>();
    Matcher cell = CELL.matcher(line);
    while (cell.find()) {
      parts.add(cell.group(1).strip());
      if (cell.group(3).isEmpty()) {
        break;
      }
    }
    return parts;
  }

  private static Heading heading(String part, int line) {
    Matcher heading = HEADING.matcher(part);
    if (!heading.matches() || "".equals(heading.group(2))) {
      throw error(line, "'" + part + "' is not a name or name:TYPE; quote an unusual name");
    }
    return new Heading(
        heading.group(1) != null ? unescape(heading.group(1)) : heading.group(2),
        heading.group(3) == null ? null : DataType.parse(heading.group(3)));
  }

  private static Cell cell(String part, int line) {
    if (part.isEmpty()) {
      throw error(line, "a cell is empty; write null, or \"\" for the empty string");
    }
    Matcher text = TEXT.matcher(part);
    if (text.matches()) {
      return new Cell(unescape(text.group(1)), true, line);
    }
    if (part.startsWith("\"")) {
      throw error(line, "the quotes in " + part + " do not enclose the cell");
    }
    return new Cell(part, false, line);
  }

  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    switch (escape.group(1)) {
                      case "n" -> "\n";
                      case "r" -> "\r";
                      case "t" -> "\t";
                      case "\"", "\\" -> escape.group(1);
                      default ->
                          escape.group(1).length() == 5
                              ? Character.toString(Integer.parseInt(escape.group(1), 1, 5, 16))
                              : escape.group();
                    }));
  }

  private static Column column(Heading heading, List<Cell> cells) {
    DataType type = heading.type() != null ? heading.type() : infer(cells);
    List<@Nullable Object> values = new ArrayList<>();
    for (Cell cell : cells) {
      Object value = cell.isNull() ? null : value(type, cell.text());
      if (value == null && !cell.isNull()) {
        throw error(
            cell.line(),
            "column '" + heading.name() + "' is " + type + " and cannot hold " + cell.text());
      }
      values.add(value);
    }
    return Column.of(heading.name(), type, values);
  }

  private static DataType infer(List<Cell> cells) {
    List<Cell> given = cells.stream().filter(cell -> !cell.isNull()).toList();
    return INFERRED.stream()
        .filter(type -> !given.isEmpty() && given.stream().allMatch(cell -> suggests(cell, type)))
        .findFirst()
        .orElse(DataType.STRING);
  }

  /** As in CSV files, numbers with leading zeros and whole numbers past a long stay text. */
  private static boolean suggests(Cell cell, DataType type) {
    String text = cell.text();
    boolean code =
        CODE.matcher(text).matches()
            || (text.matches("[-+]?\\d+") && value(DataType.LONG, text) == null);
    return !cell.quoted() && !(type.isNumeric() && code) && value(type, text) != null;
  }

  /** Returns the value that a text spells, or null if the type has none such. */
  private static @Nullable Object value(DataType type, String text) {
    if (type.isNumeric() && !NUMBER.matcher(text).matches()) {
      return null;
    }
    try {
      Object value =
          switch (TypeKind.of(type)) {
            case BOOL -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
            case BYTE, SHORT, INT, LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case STRING -> text;
            case LIST, STRUCT -> Reading.of(type).value(text);
            case BINARY -> HexFormat.of().parseHex(text.replaceAll("^0x|x0$", ""));
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case DATETIME -> LocalDateTime.parse(text.replace(' ', 'T'));
            case INSTANT -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
          };
      return Values.trySet(type, new Batch().reset(1), 0, value) ? value : null;
    } catch (IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  private static QuireException error(int line, String problem) {
    return new QuireException("Line " + line + " of the table: " + problem);
  }

  static String format(Cursor cursor) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(header(cursor.schema()));
    cursor.forEach(row -> lines.add(row.values().stream().map(Literal::spell).toList()));
    return align(lines);
  }

  static List<String> header(Schema schema) {
    return schema.stream()
        .map(f -> (f.name().contains(":") ? quote(f.name()) : spell(f.name())) + ":" + f.type())
        .toList();
  }

  /** Returns the cell that reads back as a value. */
  static String spell(@Nullable Object value) {
    if (value instanceof String text
        && (!Terminal.escape(Cells.exact(text)).equals(text)
            || text.contains("|")
            || text.startsWith("\""))) {
      return quote(text);
    }
    return value instanceof List || value instanceof Map ? json(value) : Texts.of(value);
  }

  /** A bar, or what cannot be seen, can stand only in a string, where JSON has an escape for it. */
  private static String json(Object nested) {
    return Pattern.compile("[|\\p{Cc}\\p{Zl}\\p{Zp}]")
        .matcher(Texts.of(nested))
        .replaceAll(odd -> "\\\\u%04X".formatted((int) odd.group().charAt(0)));
  }

  private static String quote(String text) {
    return '"' + Terminal.escape(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** Joins equally long lines of cells, with their bars one under another. */
  static String align(List<List<String>> lines) {
    int[] widths = new int[lines.get(0).size()];
    lines.forEach(
        line -> Arrays.setAll(widths, i -> Math.max(widths[i], Terminal.width(line.get(i)))));
    return lines.stream()
        .map(
            line ->
                IntStream.range(0, widths.length)
                        .mapToObj(i -> Terminal.pad(line.get(i), widths[i], false))
                        .collect(Collectors.joining(" | "))
                        .stripTrailing()
                    + "\n")
        .collect(Collectors.joining());
  }
}
