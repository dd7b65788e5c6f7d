package quire.io.db.internal;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import quire.core.Field;
import quire.core.QuireException;

/** A catalog or an entry as the lines of its file, in either layout. */
public final class CatalogText {
  private static final String MAGIC = "quire-database\t";
  private static final Pattern HEADER = Pattern.compile(MAGIC + "(\\d{1,9})\n");
  private static final int END_LENGTH = "end\t01234567\n".length();

  private final StringBuilder out = new StringBuilder();

  private CatalogText() {}

  /** Returns the text of one definition, which {@link #parse} reads. */
  public static byte[] format(TableDef table) {
    return format(Catalog.EMPTY.create(table.during(table.since(), 0)), true);
  }

  /** Returns a file of layout 2, or of layout 1, which can hold no edit. */
  static byte[] format(JournalEntry entry, boolean journaled) {
    Catalog catalog = entry.added();
    CatalogText text = new CatalogText();
    text.out.append(journaled ? start(catalog.base()) : MAGIC + "1\n");
    text.line(Stream.of("sequence", catalog.sequence()));
    catalog.definitions().forEach(table -> text.table(table, journaled));
    for (Change change : catalog.history()) {
      text.line(
          Stream.of(
              "version",
              change.version(),
              change.time(),
              escape(change.action()),
              escape(change.table()),
              change.partitions(),
              change.rows()),
          journaled ? Stream.of(escape(change.id())) : Stream.of(),
          change.steps().stream()
              .flatMap(
                  step ->
                      Stream.of(escape(step.operation()), escape(step.expression()), step.rows())));
    }
    catalog.parts().forEach(part -> text.part(part, journaled));
    if (journaled) {
      entry
          .cleared()
          .forEach(
              role ->
                  text.line(
                      Stream.of("clear", escape(role.table()), text(role.key()), role.state())));
      entry.dropped().forEach(id -> text.line(Stream.of("drop", escape(id))));
      catalog
          .commits()
          .forEach((id, version) -> text.line(Stream.of("commit", escape(id), version)));
      catalog.folders().forEach(folder -> text.line(Stream.of("folder", folder)));
    }
    byte[] body = text.out.toString().getBytes(StandardCharsets.US_ASCII);
    return text.out.append(end(body, body.length)).toString().getBytes(StandardCharsets.US_ASCII);
  }

  /** Returns whether a catalog of layout 2 has this base, without parsing it. */
  static boolean isBase(byte[] catalog, long base) {
    String start = start(base);
    return new String(
            catalog, 0, Math.min(catalog.length, start.length()), StandardCharsets.ISO_8859_1)
        .equals(start);
  }

  private static String start(long base) {
    return MAGIC + "2\nbase\t" + base + "\n";
  }

  private void table(TableDef table, boolean journaled) {
    for (Field field : table.schema()) {
      Stream<String> notes =
          field.metadata().entrySet().stream()
              .flatMap(note -> Stream.of(note.getKey(), note.getValue()));
      line(
          Stream.of(
              "column",
              escape(field.name()),
              field.type().isNested() ? escape(field.type().toString()) : field.type()),
          notes.map(CatalogText::escape));
    }
    Scheme scheme = table.scheme();
    line(
        Stream.of("partitioning", scheme.kind(), escape(scheme.column()), scheme.size()),
        scheme.starts().stream().map(CatalogText::text));
    if (!table.cluster().isEmpty()) {
      line(Stream.of("x-cluster"), table.cluster().stream().map(CatalogText::escape));
    }
    if (journaled) {
      line(
          Stream.of("identity", escape(table.id()), table.since(), table.until()),
          table.dropped().stream());
    }
    line(
        Stream.of("table", escape(table.name()), table.folder()),
        table.sort().stream().map(CatalogText::escape));
  }

  private void part(Part part, boolean journaled) {
    Stream<?> place =
        Stream.of(escape(part.table()), text(part.key()), part.state(), part.since(), part.until());
    Stream<?> chunks =
        part.chunks().stream().flatMap(chunk -> Stream.of(chunk.digest(), chunk.rows()));
    List<VolumeFile> volumes = part.volumes();
    if (!journaled) {
      line(Stream.of("volume"), place, Stream.of(part.rows(), volumes.get(0).name()), chunks);
      return;
    }
    for (VolumeFile volume : volumes) {
      line(
          Stream.of("file", volume.folder(), volume.name(), volume.rows()),
          volume.dropped().stream());
    }
    if (!part.isWhole()) {
      line(
          Stream.of("pieces"),
          part.pieces().stream()
              .flatMap(
                  piece -> Stream.of(volumes.indexOf(piece.volume()), piece.from(), piece.to())));
    }
    line(Stream.of("part"), place, chunks);
  }

  /** Reads a catalog or an entry. The name is for messages. */
  public static JournalEntry parse(String name, byte[] bytes) {
    return parse(name, bytes, List.of());
  }

  /** Reads a file that may name these tables, as an insert of layout 1 does. */
  static JournalEntry parse(String name, byte[] bytes, List<TableDef> known) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    Matcher header = HEADER.matcher(text);
    boolean marked = header.lookingAt();
    if (marked && !List.of("1", "2").contains(header.group(1))) {
      throw new QuireException(
          "%s has layout version %s, and this release of Quire reads versions 1 and 2"
              .formatted(name, header.group(1)));
    }
    int body = bytes.length - END_LENGTH;
    if (!marked || body < header.end() || !text.endsWith(end(bytes, body))) {
      throw new QuireException(name + " is damaged or cut short: it fails its checksum");
    }
    try {
      return new CatalogParser(known).parse(text.substring(header.end(), body));
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | DateTimeException
        | QuireException e) {
      throw new QuireException(name + " is damaged: " + e.getMessage(), e);
    }
  }

  private static String text(Key key) {
    if (key.isNull()) {
      return "null";
    }
    return key.text().isEmpty()
        ? Long.toString(key.slot())
        : "=" + URLEncoder.encode(key.text(), StandardCharsets.ISO_8859_1);
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private void line(Stream<?>... cells) {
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
