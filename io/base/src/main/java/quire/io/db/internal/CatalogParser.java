package quire.io.db.internal;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;

/** Reads the lines between the header and the checksum of one file. */
final class CatalogParser {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w~-][\\w.~-]*");

  private final Map<String, String> folderOf = new HashMap<>();
  private final List<TableDef> tables = new ArrayList<>();
  private final List<Change> history = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final List<Part.Role> cleared = new ArrayList<>();
  private final List<String> dropped = new ArrayList<>();
  private final Map<String, Long> commits = new LinkedHashMap<>();
  private final Set<String> folders = new LinkedHashSet<>();
  private long sequence;
  private long base = Catalog.LAYOUT_1;

  // What belongs to the next table or part.
  private final List<Field> fields = new ArrayList<>();
  private final List<VolumeFile> files = new ArrayList<>();
  private final List<VolumePiece> pieces = new ArrayList<>();
  private List<String> cluster = List.of();
  private @Nullable Scheme scheme;
  private String @Nullable [] identity;

  CatalogParser(List<TableDef> known) {
    known.forEach(table -> folderOf.put(table.id(), table.folder()));
  }

  JournalEntry parse(String text) {
    text.lines().forEach(line -> line(line.split("\t", -1)));
    return new JournalEntry(
        new Catalog(sequence, base, tables, history, parts, commits, folders), cleared, dropped);
  }

  private void line(String[] cell) {
    switch (cell[0]) {
      case "base" -> base = Long.parseLong(cell[1]);
      case "sequence" -> sequence = Long.parseLong(cell[1]);
      case "column" -> fields.add(field(cell));
      case "partitioning" ->
          scheme =
              new Scheme(
                  Scheme.Kind.valueOf(cell[1]),
                  unescape(cell[2]),
                  Long.parseLong(cell[3]),
                  Stream.of(cell).skip(4).map(CatalogParser::key).toList());
      case "identity" -> identity = cell;
      case "x-cluster" -> cluster = Stream.of(cell).skip(1).map(CatalogParser::unescape).toList();
      case "table" -> table(cell);
      case "version" -> history.add(change(cell));
      case "volume" -> {
        String folder = folderOf.get(unescape(cell[1]));
        if (folder == null) {
          throw new IllegalArgumentException("a volume belongs to no table");
        }
        files.add(new VolumeFile(folder, plain(cell[7]), Integer.parseInt(cell[6]), List.of()));
        part(cell, 8);
      }
      case "file" ->
          files.add(
              new VolumeFile(
                  plain(cell[1]), plain(cell[2]), Integer.parseInt(cell[3]), numbers(cell, 4)));
      case "pieces" -> {
        List<Integer> all = numbers(cell, 1);
        for (int i = 0; i < all.size(); i += 3) {
          pieces.add(new VolumePiece(files.get(all.get(i)), all.get(i + 1), all.get(i + 2)));
        }
      }
      case "part" -> part(cell, 6);
      case "clear" ->
          cleared.add(new Part.Role(unescape(cell[1]), key(cell[2]), Part.State.valueOf(cell[3])));
      case "drop" -> dropped.add(unescape(cell[1]));
      case "commit" -> commits.put(unescape(cell[1]), Long.valueOf(cell[2]));
      case "folder" -> folders.add(plain(cell[1]));
      default -> {
        if (!cell[0].startsWith("x-")) {
          throw new IllegalArgumentException("it has an unknown record '" + cell[0] + "'");
        }
      }
    }
  }

  private void table(String[] cell) {
    if (scheme == null) {
      throw new IllegalArgumentException("a table has no partitioning");
    }
    String[] id = identity == null ? new String[] {"", cell[1], "0", "0"} : identity;
    TableDef table =
        new TableDef(
            unescape(id[1]),
            unescape(cell[1]),
            plain(cell[2]),
            Schema.of(fields),
            scheme,
            Stream.of(cell).skip(3).map(CatalogParser::unescape).toList(),
            cluster,
            numbers(id, 4),
            Long.parseLong(id[2]),
            Long.parseLong(id[3]));
    tables.add(table);
    folderOf.put(table.id(), table.folder());
    folders.add(table.folder());
    fields.clear();
    scheme = null;
    cluster = List.of();
    identity = null;
  }

  private void part(String[] cell, int firstChunk) {
    List<Part.Chunk> chunks = new ArrayList<>();
    for (int i = firstChunk; i < cell.length; i += 2) {
      chunks.add(new Part.Chunk(cell[i], Long.parseLong(cell[i + 1])));
    }
    parts.add(
        new Part(
            unescape(cell[1]),
            key(cell[2]),
            Part.State.valueOf(cell[3]),
            Long.parseLong(cell[4]),
            Long.parseLong(cell[5]),
            pieces.isEmpty() ? List.of(files.get(0).whole()) : List.copyOf(pieces),
            List.copyOf(chunks)));
    files.clear();
    pieces.clear();
  }

  private static Change change(String[] cell) {
    List<Change.Step> steps = new ArrayList<>();
    for (int i = 8; i < cell.length; i += 3) {
      steps.add(
          new Change.Step(unescape(cell[i]), unescape(cell[i + 1]), Long.parseLong(cell[i + 2])));
    }
    return new Change(
        Long.parseLong(cell[1]),
        Instant.parse(cell[2]),
        unescape(cell[3]),
        unescape(cell[4]),
        unescape(cell[cell.length > 7 ? 7 : 4]),
        Integer.parseInt(cell[5]),
        Long.parseLong(cell[6]),
        List.copyOf(steps));
  }

  private static Field field(String[] cell) {
    Field field = Field.of(unescape(cell[1]), DataType.parse(unescape(cell[2])));
    for (int i = 3; i < cell.length; i += 2) {
      field = field.withMetadata(unescape(cell[i]), unescape(cell[i + 1]));
    }
    return field;
  }

  private static List<Integer> numbers(String[] cell, int first) {
    return cell.length == first
        ? List.of()
        : Stream.of(cell).skip(first).map(Integer::valueOf).toList();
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

  private static String unescape(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }
}
