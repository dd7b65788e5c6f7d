package quire.io.internal.fixed;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.text.Spans;
import quire.io.internal.Headers;
import quire.io.internal.Streams;

/** The description of a classic volume: a line each of offsets, names and types. */
record ClassicMeta(List<Slot> fields) {
  private static final int MOST_BYTES = 16 << 20;

  /** A field of each record. */
  record Slot(String name, ClassicType type, int from, int to) {}

  static Path beside(Path file) {
    return file.resolveSibling(file.getFileName() + ".meta");
  }

  int recordLength() {
    return fields.get(fields.size() - 1).to;
  }

  /** Returns the text of the description of some records. */
  static String load(Path data) throws IOException {
    Path file = beside(data);
    if (!Files.isRegularFile(file)) {
      throw new QuireException("Cannot read " + data + " without its description, " + file);
    }
    if (Files.size(file) > MOST_BYTES) {
      throw damaged(file, "it is larger than the limit of 16 MB");
    }
    try (InputStream in = Streams.marked(Files.newInputStream(file))) {
      return StandardCharsets.UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(in.readAllBytes()))
          .toString();
    } catch (CharacterCodingException e) {
      throw damaged(file, "it is not UTF-8 text");
    }
  }

  static ClassicMeta parse(Path data, String text) {
    Path file = beside(data);
    List<String[]> lines =
        text.lines()
            .filter(line -> !line.isBlank() && !line.startsWith("# "))
            .map(line -> line.strip().split("\\s+", -1))
            .toList();
    if (lines.size() < 3
        || lines.get(0).length != 2 * lines.get(1).length
        || lines.get(1).length != lines.get(2).length) {
      throw damaged(file, "it needs a line each of offsets (two a column), names and types");
    }
    List<Slot> fields = new ArrayList<>();
    String[] offsets = lines.get(0);
    int length = offset(file, offsets[offsets.length - 1]);
    for (String name : Headers.distinct(List.of(lines.get(1)))) {
      int i = fields.size();
      ClassicType type = type(file, name, lines.get(2)[i]);
      int from = offset(file, offsets[2 * i]);
      int to = offset(file, offsets[2 * i + 1]);
      if (from >= to || to > length || (type.width > 0 && to - from != type.width)) {
        throw damaged(
            file,
            "the %s '%s' cannot lie from %s to %s in a record of %s bytes"
                .formatted(type.label, name, from, to, length));
      }
      fields.add(new Slot(name, type, from, to));
    }
    return new ClassicMeta(fields);
  }

  private static int offset(Path file, String text) {
    if (!text.matches("\\d{1,8}") || Integer.parseInt(text) > RecordPlaces.MOST_BYTES) {
      throw damaged(file, Spans.show(text) + " is not an offset below the limit of 16 MB");
    }
    return Integer.parseInt(text);
  }

  private static ClassicType type(Path file, String column, String label) {
    return Stream.of(ClassicType.values())
        .filter(type -> type.label.equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                damaged(
                    file,
                    "column '%s' has the type %s, which is not one of %s"
                        .formatted(
                            column,
                            Spans.show(label),
                            Stream.of(ClassicType.values()).map(type -> type.label).toList())));
  }

  private static QuireException damaged(Path file, String reason) {
    return new QuireException("Cannot read " + file + ": " + reason);
  }

  /** Lays out the columns of a schema, one after another. */
  static ClassicMeta of(Schema schema, ToIntFunction<String> textWidths) {
    List<Slot> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int end = 0;
    for (Field field : schema) {
      ClassicType type =
          Stream.of(ClassicType.values())
              .filter(each -> TypeKind.of(each.type) == TypeKind.of(field.type()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new QuireException(
                          "A classic volume has no type for column '%s', which is %s; cast it first"
                              .formatted(field.name(), field.type())));
      String name = field.name().replaceAll("(?U)[\\s\\p{Cntrl}]", "_");
      if (name.isEmpty() || (end == 0 && name.equals("#")) || !names.add(name)) {
        throw new QuireException(
            "A classic volume cannot hold the name '" + field.name() + "'; rename the column");
      }
      int from = end;
      end += type.width > 0 ? type.width : textWidths.applyAsInt(field.name());
      if (end > RecordPlaces.MOST_BYTES) {
        throw new QuireException("A record of a classic volume must be below 16 MB");
      }
      fields.add(new Slot(name, type, from, end));
    }
    if (fields.isEmpty()) {
      throw new QuireException("A table with no columns cannot be written as a classic volume");
    }
    return new ClassicMeta(fields);
  }

  String text() {
    return "# A line each of start and end offsets, names and types.\n"
        + "# The last offset is the length of a record.\n"
        + line(field -> field.from + " " + field.to)
        + line(Slot::name)
        + line(field -> field.type.label);
  }

  private String line(Function<Slot, String> part) {
    return fields.stream().map(part).collect(Collectors.joining(" ", "", "\n"));
  }
}
