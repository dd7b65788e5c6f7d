package quire.io.internal.volume;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.operator.digest.Digests;

/**
 * What a volume says about itself: its header, and the tagged sections that its trailer points to.
 *
 * @param digests the table's digest and then each column's, or none if they are of another version
 * @param extras the content of the sections that a reader can do without, by their tags
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from Sink.buffer.
record Root(
    long rows,
    int blockRows,
    Schema schema,
    List<Place> places,
    List<byte[]> digests,
    Map<Integer, ByteBuffer> extras) {
  static final int VERSION = 1;
  static final int MOST_BLOCK_ROWS = 1 << 20;

  // A reader holds a column's whole index.
  static final int MOST_BLOCKS = 1 << 17;
  static final byte[] MAGIC = {(byte) 0x89, 'Q', 'U', 'I', 'R', 'E', '\r', '\n'};
  static final int END_MAGIC = 'I' | ('S' << 8) | ('A' << 16) | ('M' << 24);
  private static final int HEADER_BYTES = 16;
  private static final int TRAILER_BYTES = 16;
  // The feature of a volume that has lists or structs.
  private static final int NESTED = 1;
  private static final int TABLE = 1;
  private static final int FIELDS = 2;
  private static final int PLACES = 3;
  private static final int DIGESTS = 4;

  /** Where a column's index and dictionary are. */
  record Place(Span index, int boundBytes, Span dictionary, int entries) {
    static final int BYTES = 2 * (Span.BYTES + Integer.BYTES);
  }

  static byte[] header(boolean nested) {
    return Sink.buffer(HEADER_BYTES).put(MAGIC).putInt(VERSION).putInt(nested ? NESTED : 0).array();
  }

  /** Returns an optional section, to be read from its start. */
  Optional<ByteBuffer> extra(int tag) {
    return Optional.ofNullable(extras.get(tag))
        .map(content -> content.duplicate().order(ByteOrder.LITTLE_ENDIAN));
  }

  /**
   * Returns whether it can have more rows than an int can number: it has no lists, structs or tree.
   */
  boolean isDivisible() {
    return !extras.containsKey(NestedColumns.TAG) && !extras.containsKey(VolumeTree.TAG);
  }

  int blocks() {
    return (int) ((rows + blockRows - 1) / blockRows);
  }

  /** Writes the sections and the trailer. */
  void write(Sink sink) {
    Span root = writeSections(sink);
    ByteBuffer trailer = Sink.buffer(TRAILER_BYTES);
    sink.put(trailer.putLong(root.offset()).putInt(root.checksum()).putInt(END_MAGIC).array());
  }

  /** Returns this with one more section. */
  Root with(int tag, ByteBuffer content) {
    Map<Integer, ByteBuffer> more = new HashMap<>(extras);
    more.put(tag, content);
    return new Root(rows, blockRows, schema, places, digests, more);
  }

  Span writeSections(Sink sink) {
    section(sink, TABLE, Sink.buffer(16).putLong(rows).putInt(blockRows).putInt(schema.size()));
    section(sink, FIELDS, ByteBuffer.wrap(fields(schema)));
    ByteBuffer all = Sink.buffer(Place.BYTES * places.size());
    for (Place place : places) {
      place.index.write(all);
      place.dictionary.write(all.putInt(place.boundBytes));
      all.putInt(place.entries);
    }
    section(sink, PLACES, all);
    ByteBuffer tree = Sink.buffer(8 + Digests.BYTES * digests.size()).putLong(Digests.VERSION);
    digests.forEach(tree::put);
    section(sink, DIGESTS, tree);
    new TreeMap<>(extras).forEach((tag, content) -> section(sink, tag, content));
    return sink.end();
  }

  /** Returns the content of the section of fields, or refuses text that has no UTF-8 form. */
  static byte[] fields(Schema schema) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Field field : schema) {
      putText(out, field.name());
      putText(out, field.type().toString());
      out.writeBytes(Sink.buffer(4).putInt(field.metadata().size()).array());
      field
          .metadata()
          .forEach(
              (key, value) -> {
                putText(out, key);
                putText(out, value);
              });
    }
    return out.toByteArray();
  }

  static Root read(VolumeBytes source) {
    Root root = read(source, source.guard(() -> locate(source)));
    int features =
        source.guard(() -> source.copy(HEADER_BYTES - Integer.BYTES, Integer.BYTES).getInt());
    source.require(
        (features == NESTED) == root.extras.containsKey(NestedColumns.TAG),
        () -> "its features do not match its root");
    return root;
  }

  static Root read(VolumeBytes source, Span place) {
    ByteBuffer in = source.load(place, () -> "its root");
    try {
      Map<Integer, ByteBuffer> sections = new HashMap<>();
      while (in.hasRemaining()) {
        int tag = in.getInt();
        ByteBuffer section = take(in);
        in.position((in.position() + 7) & -8);
        source.require(sections.put(tag, section) == null, () -> "its root repeats a section");
      }
      return parse(source, sections);
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw source.damaged("a section of its root is missing or malformed");
    }
  }

  private static Span locate(VolumeBytes source) {
    String name = source.region().name();
    long size = source.region().size();
    int known = (int) Math.min(size, MAGIC.length);
    if (!Arrays.equals(source.copy(0, known).array(), 0, known, MAGIC, 0, known)) {
      throw new QuireException(name + " is not a Quire volume: it does not start like one");
    }
    source.require(
        size >= HEADER_BYTES + TRAILER_BYTES, () -> "it is cut short, at " + size + " bytes");
    ByteBuffer header = source.copy(MAGIC.length, 8);
    long version = Integer.toUnsignedLong(header.getInt());
    int features = header.getInt();
    source.require(version > 0, () -> "its version is 0");
    if (version > VERSION) {
      throw tooNew(source, "has format version " + version + ", and this one reads " + VERSION);
    }
    if ((features & ~NESTED) != 0) {
      throw tooNew(source, "requires the features 0x" + Integer.toHexString(features));
    }
    ByteBuffer trailer = source.copy(size - TRAILER_BYTES, TRAILER_BYTES);
    long offset = trailer.getLong();
    Span root = new Span(offset, size - TRAILER_BYTES - offset, trailer.getInt());
    source.require(
        trailer.getInt() == END_MAGIC, () -> "it has no trailer, so it was probably cut short");
    return root;
  }

  private static Root parse(VolumeBytes source, Map<Integer, ByteBuffer> found) {
    IntFunction<ByteBuffer> sections =
        tag -> Objects.requireNonNullElse(found.remove(tag), Sink.buffer(0));
    ByteBuffer table = sections.apply(TABLE);
    long rows = table.getLong();
    int blockRows = table.getInt();
    int columns = table.getInt();
    source.require(
        rows >= 0 && columns >= 0 && blockRows > 0 && blockRows <= MOST_BLOCK_ROWS,
        () -> "it claims " + rows + " rows of " + columns + " columns in blocks of " + blockRows);

    Schema schema = schema(source, sections.apply(FIELDS), columns);
    source.require(
        schema.types().stream().noneMatch(DataType::isNested),
        () -> "it stores a list or a struct whole");
    List<Place> places = new ArrayList<>();
    ByteBuffer spans = sections.apply(PLACES);
    for (int i = 0; i < columns; i++) {
      places.add(new Place(Span.read(spans), spans.getInt(), Span.read(spans), spans.getInt()));
    }
    List<byte[]> digests = new ArrayList<>();
    ByteBuffer tree = sections.apply(DIGESTS);
    if (tree.hasRemaining() && tree.getLong() == Digests.VERSION) {
      for (int i = 0; i <= columns; i++) {
        digests.add(new byte[Digests.BYTES]);
        tree.get(digests.get(i));
      }
    }
    Root root = new Root(rows, blockRows, schema, places, digests, Map.copyOf(found));
    if (rows > Integer.MAX_VALUE
        && (!root.isDivisible() || rows > (long) MOST_BLOCKS * blockRows)) {
      throw tooNew(source, "has " + rows + " rows");
    }
    for (Place place : places) {
      source.require(
          place.boundBytes >= Long.BYTES
              && place.boundBytes < 255
              && place.index.length() == (long) root.blocks() * Entry.bytes(place.boundBytes)
              && source.holds(place.index.offset(), place.index.length()),
          () -> "an index does not fit its rows or the file");
    }
    return root;
  }

  /** Reads what {@link #fields} wrote. */
  static Schema schema(VolumeBytes source, ByteBuffer names, int columns) {
    List<Field> fields = new ArrayList<>();
    Map<String, DataType> types = new HashMap<>();
    for (int i = 0; i < columns; i++) {
      Field field =
          Field.of(text(names), types.computeIfAbsent(text(names), name -> type(source, name)));
      for (int notes = names.getInt(); notes > 0; notes--) {
        field = field.withMetadata(text(names), text(names));
      }
      fields.add(field);
    }
    source.require(
        fields.stream().map(Field::name).distinct().count() == columns,
        () -> "two of its columns have one name");
    return Schema.of(fields);
  }

  private static DataType type(VolumeBytes source, String name) {
    try {
      return DataType.parse(name);
    } catch (QuireException e) {
      throw tooNew(source, "has a column of type " + name);
    }
  }

  private static QuireException tooNew(VolumeBytes source, String reason) {
    return new QuireException(source.region().name() + " needs a newer Quire: it " + reason);
  }

  private static void section(Sink sink, int tag, ByteBuffer content) {
    byte[] bytes = content.array();
    sink.put(Sink.buffer(8).putInt(tag).putInt(bytes.length).array());
    sink.put(bytes).put(new byte[-bytes.length & 7]);
  }

  private static void putText(ByteArrayOutputStream out, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (!new String(bytes, StandardCharsets.UTF_8).equals(text)) {
      throw new QuireException(
          "The column name or note '" + text + "' holds half a surrogate pair, so it is not text");
    }
    out.writeBytes(Sink.buffer(4).putInt(bytes.length).array());
    out.writeBytes(bytes);
  }

  private static String text(ByteBuffer in) {
    return StandardCharsets.UTF_8.decode(take(in)).toString();
  }

  /** Reads a length, and returns that many bytes. */
  private static ByteBuffer take(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer taken = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + length);
    return taken;
  }
}
