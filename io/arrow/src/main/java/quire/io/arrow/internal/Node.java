package quire.io.arrow.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.Meaning;
import quire.io.internal.columnar.Periods;

/** A field of an Arrow schema: how its values are laid out, and what they become. */
final class Node {
  private static final int MOST_DEPTH = 200;
  private static final long DAY_MILLIS = 86_400_000;

  /** The ways that buffers hold values. */
  enum Form {
    NULL(0),
    BITS(2),
    /** Up to eight bytes, which give the slot. */
    NUMBER(2),
    /** A decimal's unscaled value, of any width. */
    DECIMAL(2),
    FIXED_BYTES(2),
    UUID(2),
    BYTES(3),
    VIEW(2),
    INTERVAL(2),
    LIST(2),
    LIST_VIEW(3),
    FIXED_LIST(1),
    MAP(2),
    STRUCT(1),
    SPARSE_UNION(1),
    DENSE_UNION(2),
    RUNS(0),
    /** Numbers of the entries of a dictionary. */
    CODES(2);

    final int buffers;

    Form(int buffers) {
      this.buffers = buffers;
    }
  }

  final String name;
  final List<Node> children = new ArrayList<>();
  Form form = Form.NULL;
  DataType type = DataType.STRING;

  /** The bytes of a value or an offset, or the length of a fixed list. */
  int width;

  boolean signed = true;

  /** What a NUMBER stands for. */
  Meaning meaning = Meaning.same(DataType.LONG);

  @Nullable String unsupported;
  int[] unionIds = new int[0];
  long dictionaryId;

  /** What the entries of the dictionary are, if the form is CODES. */
  @Nullable Node entries;

  private Node(Field field) {
    name = Objects.requireNonNullElse(field.name(), "");
  }

  /** Parses a field, and adds the dictionaries within it to a map by their ids. */
  static Node of(Field field, int depth, Map<Long, Node> dictionaries) {
    if (depth > MOST_DEPTH) {
      throw new Damage("its types are nested more than " + MOST_DEPTH + " deep");
    }
    Node values = new Node(field);
    for (int i = 0; i < field.childrenLength(); i++) {
      values.children.add(of(field.children(i), depth + 1, dictionaries));
    }
    values.parse(field);
    DictionaryEncoding encoding = field.dictionary();
    if (encoding == null) {
      return values;
    }
    Node codes = new Node(field);
    Int index = encoding.indexType();
    codes.set(Form.CODES, index == null ? 4 : index.bitWidth() / 8, values.type);
    codes.signed = index == null || index.isSigned();
    codes.dictionaryId = encoding.id();
    codes.entries = values;
    dictionaries.put(encoding.id(), values);
    return codes;
  }

  /** Returns whether the values have no parts, however they are encoded. */
  boolean isScalar() {
    if (entries != null) {
      return entries.isScalar();
    }
    return form == Form.RUNS
        ? children.get(1).isScalar()
        : children.isEmpty() && form != Form.STRUCT;
  }

  private void parse(Field field) {
    switch (field.typeType()) {
      case Type.Null -> set(Form.NULL, 0, DataType.STRING);
      case Type.Bool -> set(Form.BITS, 0, DataType.BOOL);
      case Type.Utf8 -> set(Form.BYTES, 4, DataType.STRING);
      case Type.LargeUtf8 -> set(Form.BYTES, 8, DataType.STRING);
      case Type.Utf8View -> set(Form.VIEW, 16, DataType.STRING);
      case Type.Binary -> set(Form.BYTES, 4, DataType.BINARY);
      case Type.LargeBinary -> set(Form.BYTES, 8, DataType.BINARY);
      case Type.BinaryView -> set(Form.VIEW, 16, DataType.BINARY);
      case Type.FixedSizeBinary -> {
        int bytes = ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth();
        boolean uuid =
            bytes == 16 && "arrow.uuid".equals(metadata(field).get("ARROW:extension:name"));
        set(uuid ? Form.UUID : Form.FIXED_BYTES, bytes, uuid ? DataType.STRING : DataType.BINARY);
      }
      case Type.List -> set(Form.LIST, 4, DataType.STRING);
      case Type.LargeList -> set(Form.LIST, 8, DataType.STRING);
      case Type.ListView -> set(Form.LIST_VIEW, 4, DataType.STRING);
      case Type.LargeListView -> set(Form.LIST_VIEW, 8, DataType.STRING);
      case Type.FixedSizeList ->
          set(
              Form.FIXED_LIST,
              ((FixedSizeList) field.type(new FixedSizeList())).listSize(),
              DataType.STRING);
      case Type.Map -> set(Form.MAP, 4, DataType.STRING);
      case Type.Struct_ -> set(Form.STRUCT, 0, DataType.STRING);
      case Type.RunEndEncoded -> set(Form.RUNS, 0, children.get(1).type);
      case Type.Union -> {
        Union union = (Union) field.type(new Union());
        set(
            union.mode() == UnionMode.Dense ? Form.DENSE_UNION : Form.SPARSE_UNION,
            4,
            DataType.STRING);
        unionIds =
            IntStream.range(0, children.size())
                .map(i -> union.typeIdsLength() == 0 ? i : union.typeIds(i))
                .toArray();
      }
      case Type.Interval -> {
        form = Form.INTERVAL;
        unsupported = "Interval";
      }
      default -> parseNumber(field);
    }
  }

  private void parseNumber(Field field) {
    switch (field.typeType()) {
      case Type.Int -> {
        Int integer = (Int) field.type(new Int());
        signed = integer.isSigned();
        DataType own = Foreign.integer(integer.bitWidth(), signed);
        Meaning period = Periods.of(metadata(field));
        if (Slots.isText(own)) {
          set(Form.DECIMAL, integer.bitWidth() / 8, own);
        } else {
          set(integer.bitWidth() / 8, period == null ? Meaning.same(own) : period);
        }
      }
      case Type.FloatingPoint -> {
        int bytes = 2 << ((FloatingPoint) field.type(new FloatingPoint())).precision();
        set(
            bytes,
            switch (bytes) {
              case 2 -> Meaning.mapped(DataType.FLOAT, bits -> Foreign.half((int) bits));
              case 4 ->
                  Meaning.mapped(
                      DataType.FLOAT, bits -> Slots.bits(Float.intBitsToFloat((int) bits)));
              default -> Meaning.same(DataType.DOUBLE);
            });
      }
      case Type.Decimal -> {
        Decimal decimal = (Decimal) field.type(new Decimal());
        boolean fits = Foreign.isDecimal(decimal.precision(), decimal.scale());
        set(
            Form.DECIMAL,
            decimal.bitWidth() / 8,
            fits ? DataType.decimal(decimal.precision(), decimal.scale()) : DataType.BINARY);
        unsupported = fits ? null : "Decimal(" + decimal.precision() + "," + decimal.scale() + ")";
      }
      case Type.Date -> {
        if (((Date) field.type(new Date())).unit() == DateUnit.DAY) {
          set(4, Meaning.same(DataType.DATE));
        } else {
          set(8, Meaning.mapped(DataType.DATE, millis -> Math.floorDiv(millis, DAY_MILLIS)));
        }
      }
      case Type.Time -> {
        Time time = (Time) field.type(new Time());
        set(
            time.bitWidth() / 8,
            Meaning.scaled(DataType.TIME, Slots.powerOfTen(9 - 3 * time.unit())));
      }
      case Type.Timestamp -> {
        Timestamp moment = (Timestamp) field.type(new Timestamp());
        boolean utc = moment.timezone() != null && !moment.timezone().isEmpty();
        set(8, Meaning.moment(utc, 3 * moment.unit()));
      }
      case Type.Duration ->
          set(8, Meaning.duration(3 * ((Duration) field.type(new Duration())).unit()));
      default ->
          throw new Damage(
              "the type of '" + name + "', number " + field.typeType() + ", is not supported");
    }
  }

  private static Map<String, String> metadata(Field field) {
    return Messages.pairs(field.customMetadataLength(), field::customMetadata);
  }

  private void set(int bytes, Meaning own) {
    set(Form.NUMBER, bytes, own.type());
    meaning = own;
  }

  private void set(Form layout, int bytes, DataType own) {
    form = layout;
    width = bytes;
    type = own;
  }
}
