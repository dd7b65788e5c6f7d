package quire.core;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.TypeText;
import quire.core.internal.data.Types;

/**
 * The type of a column. Every type is nullable. Types compare by value.
 *
 * <p>DATETIME has no zone, and INSTANT is a moment in UTC. Both count microseconds; their {@code
 * _NS} forms count nanoseconds and reach from 1677 to 2262. TIME counts nanoseconds.
 *
 * <p>A value of a {@linkplain #list list} is an unmodifiable {@link List}, and one of a {@linkplain
 * #struct struct} an unmodifiable {@link Map} from its fields' names, in their order. Both may hold
 * nulls. Where a value is given, a list may also be any collection or array, and a struct a {@link
 * Row}, a record, or a map that leaves some fields out.
 */
public final class DataType {
  /** The most digits that a decimal may have. */
  public static final int MAX_PRECISION = 38;

  private static final int MOST_PARTS = 1_000_000;

  /** A type that is not nested, without its precision, scale or unit. */
  public enum Kind {
    BOOL,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIME,
    DATETIME,
    INSTANT
  }

  private static final Kind[] KINDS = Kind.values();

  public static final DataType BOOL = new DataType(TypeKind.BOOL, 0, 0);
  public static final DataType BYTE = new DataType(TypeKind.BYTE, 3, 0);
  public static final DataType SHORT = new DataType(TypeKind.SHORT, 5, 0);
  public static final DataType INT = new DataType(TypeKind.INT, 10, 0);
  public static final DataType LONG = new DataType(TypeKind.LONG, 19, 0);
  public static final DataType FLOAT = new DataType(TypeKind.FLOAT, 0, 0);
  public static final DataType DOUBLE = new DataType(TypeKind.DOUBLE, 0, 0);
  public static final DataType STRING = new DataType(TypeKind.STRING, 0, 0);
  public static final DataType BINARY = new DataType(TypeKind.BINARY, 0, 0);
  public static final DataType DATE = new DataType(TypeKind.DATE, 0, 0);
  public static final DataType TIME = new DataType(TypeKind.TIME, 0, 9);
  public static final DataType DATETIME = new DataType(TypeKind.DATETIME, 0, 6);
  public static final DataType DATETIME_NS = new DataType(TypeKind.DATETIME, 0, 9);
  public static final DataType INSTANT = new DataType(TypeKind.INSTANT, 0, 6);
  public static final DataType INSTANT_NS = new DataType(TypeKind.INSTANT, 0, 9);

  private static final List<DataType> NAMED =
      List.of(
          BOOL,
          BYTE,
          SHORT,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          STRING,
          BINARY,
          DATE,
          TIME,
          DATETIME,
          DATETIME_NS,
          INSTANT,
          INSTANT_NS);
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d{1,9}),(\\d{1,9})\\)");

  private final TypeKind kind;
  private final int precision;
  private final int scale;

  // A list has one part, its element.
  private final @Nullable Schema parts;
  private final int depth;
  private final int size;
  private final int hash;

  private DataType(TypeKind kind, int precision, int scale) {
    this(kind, precision, scale, null);
  }

  private DataType(TypeKind kind, int precision, int scale, @Nullable Schema parts) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
    this.parts = parts;
    int deepest = 0;
    long all = 1;
    for (DataType part : parts == null ? List.<DataType>of() : parts.types()) {
      deepest = Math.max(deepest, part.depth);
      all += part.size;
    }
    if (all > MOST_PARTS) {
      throw new QuireException("A type may have at most " + MOST_PARTS + " fields in all");
    }
    depth = parts == null ? 0 : Types.checkDepth(deepest + 1);
    size = (int) all;
    hash = (kind.ordinal() * 64 + precision) * 64 + scale + Objects.hashCode(parts);
  }

  /**
   * Returns the type of lists of any length, such as {@code LIST<LONG>}.
   *
   * @throws QuireException if it would be nested more than 64 deep
   */
  public static DataType list(DataType element) {
    return new DataType(TypeKind.LIST, 0, 0, Schema.of(Field.of("element", element)));
  }

  /**
   * Returns the type of values that have these fields, such as {@code STRUCT<id:LONG,name:STRING>}.
   * Their metadata is left out.
   *
   * @throws QuireException if it would be nested more than 64 deep
   */
  public static DataType struct(Schema fields) {
    return new DataType(
        TypeKind.STRUCT,
        0,
        0,
        Schema.of(
            fields.fields().stream().map(each -> Field.of(each.name(), each.type())).toList()));
  }

  /**
   * Returns the type of a map: a list of structs with the fields {@code key} and {@code value}. A
   * column of this type also takes a {@link Map} as a value.
   */
  public static DataType map(DataType key, DataType value) {
    return list(struct(Schema.of(Field.of("key", key), Field.of("value", value))));
  }

  /**
   * Returns the exact decimal type of {@code precision} digits, {@code scale} of them after the
   * point.
   *
   * @throws QuireException unless {@code 1 <= precision <= 38} and {@code 0 <= scale <= precision}
   */
  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new QuireException(
          "There is no type DECIMAL("
              + precision
              + ","
              + scale
              + "): the precision is 1 to "
              + MAX_PRECISION
              + ", and the scale 0 to the precision");
    }
    return new DataType(TypeKind.DECIMAL, precision, scale);
  }

  /**
   * Returns the type that prints as {@code name}, in any letter case, such as {@code decimal(9,2)}
   * or {@code list<long>}.
   */
  public static DataType parse(String name) {
    if (name.indexOf('<') >= 0) {
      return TypeText.parse(name);
    }
    String plain = name.replace(" ", "").toUpperCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(plain);
    if (decimal.matches()) {
      return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return NAMED.stream()
        .filter(type -> type.toString().equalsIgnoreCase(plain))
        .findFirst()
        .orElseThrow(
            () ->
                new QuireException(
                    "Unknown type '"
                        + name
                        + "'. The types are "
                        + NAMED
                        + ", DECIMAL(p,s), LIST<type> and STRUCT<name:type,...>"));
  }

  /**
   * Returns the kind.
   *
   * @throws QuireException if this is a list or a struct
   */
  public Kind kind() {
    if (isNested()) {
      throw new QuireException(
          this + " has no Kind, since it is nested. Ask isList(), isStruct() or isNested() first");
    }
    return KINDS[kind.ordinal()];
  }

  /**
   * Returns the most digits that a decimal or an integer of this type has, and 0 for other types.
   */
  public int precision() {
    return precision;
  }

  /**
   * Returns the digits after the point of a decimal or of a time's seconds, and 0 for other types.
   */
  public int scale() {
    return scale;
  }

  /**
   * Returns the type of a list's elements.
   *
   * @throws QuireException unless this is a list
   */
  public DataType element() {
    return partsOf(TypeKind.LIST).get(0).type();
  }

  /**
   * Returns the fields of a struct.
   *
   * @throws QuireException unless this is a struct
   */
  public Schema fields() {
    return partsOf(TypeKind.STRUCT);
  }

  private Schema partsOf(TypeKind wanted) {
    if (kind != wanted || parts == null) {
      throw new QuireException(this + " is not a " + wanted);
    }
    return parts;
  }

  /** Returns whether this is a LIST, as a map is too. */
  public boolean isList() {
    return kind == TypeKind.LIST;
  }

  /** Returns whether this is a STRUCT. */
  public boolean isStruct() {
    return kind == TypeKind.STRUCT;
  }

  /** Returns whether this is a LIST or a STRUCT. */
  public boolean isNested() {
    return parts != null;
  }

  /** Returns the class of the values that {@link Column#get} gives. */
  public Class<?> javaClass() {
    return kind.javaClass();
  }

  /** Returns whether this is BYTE, SHORT, INT or LONG. */
  public boolean isInteger() {
    return kind == TypeKind.BYTE
        || kind == TypeKind.SHORT
        || kind == TypeKind.INT
        || kind == TypeKind.LONG;
  }

  /** Returns whether this is FLOAT or DOUBLE. */
  public boolean isFloating() {
    return kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE;
  }

  /** Returns whether this is an integer, floating or decimal type. */
  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == TypeKind.DECIMAL;
  }

  /** Returns whether this is DATE, TIME, DATETIME or INSTANT, in any unit. */
  public boolean isTemporal() {
    return kind == TypeKind.DATE
        || kind == TypeKind.TIME
        || kind == TypeKind.DATETIME
        || kind == TypeKind.INSTANT;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType that
        && kind == that.kind
        && precision == that.precision
        && scale == that.scale
        && hash == that.hash
        && Objects.equals(parts, that.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case DATETIME, INSTANT -> scale == 9 ? kind + "(ns)" : kind.name();
      case LIST, STRUCT -> TypeText.of(this);
      default -> kind.name();
    };
  }
}
