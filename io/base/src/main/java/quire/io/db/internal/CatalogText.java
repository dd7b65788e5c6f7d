package quire.io.db.internal;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;

/** A catalog as the lines of its file. */
public final class CatalogText {
  private static final String MAGIC = "quire-database\t";
  private static final String HEADER = MAGIC + "1\n";
  private static final int END_LENGTH = "end\t01234567\n".length();
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w~-][\\w.~-]*");

  private CatalogText() {}

  static byte[] format(Catalog catalog) {
    StringBuilder out = new StringBuilder(HEADER);
    line(out, Stream.of("sequence", catalog.sequence()));
    for (TableDef table : catalog.tables()) {
      for (Field field : table.schema()) {
        Stream<String> notes =
            field.metadata().entrySet().stream()
                .flatMap(note -> Stream.of(note.getKey(), note.getValue()));
        line(
            out,
            Stream.of("column", escape(field.name()), field.type()),
            notes.map(CatalogText::escape));
      }
      Scheme scheme = table.scheme();
      line(
          out,
          Stream.of("partitioning", scheme.kind(), escape(scheme.column()), scheme.size()),
          scheme.starts().stream().map(CatalogText::text));
      line(
          out,
          Stream.of("table", escape(table.name()), table.folder()),
          table.sort().stream().map(CatalogText::escape));
    }
    for (Catalog.Change change : catalog.history()) {
      line(
          out,
          Stream.of(
              "version",
              change.version(),
              change.time(),
              escape(change.action()),
              escape(change.table()),
              change.partitions(),
              change.rows()));
    }
    for (Part part : catalog.parts()) {
      line(
          out,
          Stream.of(
              "volume",
              escape(part.table()),
              text(part.key()),
              part.state(),
              part.since(),
              part.until(),
              part.rows(),
              part.file()),
          part.chunks().stream().flatMap(chunk -> Stream.of(chunk.digest(), chunk.rows())));
    }
    byte[] body = out.toString().getBytes(StandardCharsets.US_ASCII);
    return out.append(end(body, body.length)).toString().getBytes(StandardCharsets.US_ASCII);
  }

  /** Reads a catalog, or the record of one insert. The name is for messages. */
  public static Catalog parse(String name, byte[] bytes) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    Matcher header = Pattern.compile(MAGIC + "(\\d{1,9})\n").matcher(text);
    if (header.lookingAt() && !text.startsWith(HEADER)) {
      throw new QuireException(
          name
              + " has layout version "
              + header.group(1)
              + ", and this release of Quire reads version 1");
    }
    int body = bytes.length - END_LENGTH;
    if (!text.startsWith(HEADER) || body < HEADER.length() || !text.endsWith(end(bytes, body))) {
      throw new QuireException(name + " is damaged or cut short: it fails its checksum");
    }
    try {
      return records(text.substring(HEADER.length(), body));
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | DateTimeException
        | QuireException e) {
      throw new QuireException(name + " is damaged: " + e.getMessage(), e);
    }
  }

  private static Catalog records(String text) {
    long sequence = 0;
    List<TableDef> tables = new ArrayList<>();
    List<Catalog.Change> history = new ArrayList<>();
    List<Part> parts = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    Scheme scheme = null;
    for (String line : text.lines().toList()) {
      String[] cell = line.split("\t", -1);
      switch (cell[0]) {
        case "sequence" -> sequence = Long.parseLong(cell[1]);
        case "column" -> fields.add(field(cell));
        case "partitioning" ->
            scheme =
                new Scheme(
                    Scheme.Kind.valueOf(cell[1]),
                    unescape(cell[2]),
                    Long.parseLong(cell[3]),
                    Stream.of(cell).skip(4).map(CatalogText::key).toList());
        case "table" -> {
          if (scheme == null) {
            throw new IllegalArgumentException("a table has no partitioning");
          }
          tables.add(
              new TableDef(
                  unescape(cell[1]),
                  plain(cell[2]),
                  Schema.of(fields),
                  scheme,
                  Stream.of(cell).skip(3).map(CatalogText::unescape).toList()));
          fields.clear();
          scheme = null;
        }
        case "version" ->
            history.add(
                new Catalog.Change(
                    Long.parseLong(cell[1]),
                    Instant.parse(cell[2]),
                    unescape(cell[3]),
                    unescape(cell[4]),
                    Integer.parseInt(cell[5]),
                    Long.parseLong(cell[6])));
        case "volume" -> parts.add(part(cell));
        default -> {
          if (!cell[0].startsWith("x-")) {
            throw new IllegalArgumentException("it has an unknown record '" + cell[0] + "'");
          }
        }
      }
    }
    return new Catalog(sequence, List.copyOf(tables), List.copyOf(history), List.copyOf(parts));
  }

  private static Field field(String[] cell) {
    Field field = Field.of(unescape(cell[1]), DataType.parse(cell[2]));
    for (int i = 3; i < cell.length; i += 2) {
      field = field.withMetadata(unescape(cell[i]), unescape(cell[i + 1]));
    }
    return field;
  }

  private static Part part(String[] cell) {
    List<Part.Chunk> chunks = new ArrayList<>();
    for (int i = 8; i < cell.length; i += 2) {
      chunks.add(new Part.Chunk(cell[i], Long.parseLong(cell[i + 1])));
    }
    return new Part(
        unescape(cell[1]),
        key(cell[2]),
        Part.State.valueOf(cell[3]),
        Long.parseLong(cell[4]),
        Long.parseLong(cell[5]),
        Integer.parseInt(cell[6]),
        plain(cell[7]),
        List.copyOf(chunks));
  }

  private static String text(Key key) {
    if (key.isNull()) {
      return "null";
    }
    return key.text().isEmpty()
        ? Long.toString(key.slot())
        : "=" + URLEncoder.encode(key.text(), StandardCharsets.ISO_8859_1);
  }

  private static Key key(String text) {
    if (text.startsWith("=")) {
      return new Key(false, 0, URLDecoder.decode(text.substring(1), StandardCharsets.ISO_8859_1));
    }
    return text.equals("null") ? Key.NULL : Key.of(Long.parseLong(text));
  }

  private static String plain(String name) {
    if (!PLAIN_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("'" + name + "' is not a plain file name");
    }
    return name;
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private static String unescape(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }

  private static void line(StringBuilder out, Stream<?>... cells) {
    out.append(
        Stream.of(cells)
            .flatMap(some -> some)
            .map(String::valueOf)
            .collect(Collectors.joining("\t", "", "\n")));
  }

  private static String end(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return "end\t" + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\n";
  }
}
