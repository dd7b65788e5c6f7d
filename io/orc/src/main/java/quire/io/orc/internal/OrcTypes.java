package quire.io.orc.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.Maps;
import quire.io.internal.columnar.Meaning;
import quire.io.internal.columnar.UniqueNames;

/** Maps between ORC's types and Quire's. */
public final class OrcTypes {
  /** The attribute that keeps what ORC has no type for: TIME, and the unit of a timestamp. */
  private static final String ATTRIBUTE = "quire.type";

  /** The attribute that Spark takes a column's type from, in preference to the stored one. */
  private static final String SPARK = "spark.sql.catalyst.type";

  /**
   * A column of the flattened table.
   *
   * @param path the position of the member at each level of structs
   */
  record Flat(String name, TypeDescription type, List<Integer> path) {}

  private OrcTypes() {}

  /** Parses a {@code struct<...>} of primitive types and other structs. */
  static TypeDescription parse(String text) {
    TypeDescription struct;
    try {
      // The library takes no white space, except within `quoted` names.
      struct =
          TypeDescription.fromString(
              Pattern.compile("(`[^`]*`)|\\s*([<>,:()])\\s*")
                  .matcher(text.strip())
                  .replaceAll("$1$2"));
    } catch (RuntimeException e) {
      throw new QuireException("The schema is not an ORC struct: " + e.getMessage(), e);
    }
    if (struct.getCategory() != Category.STRUCT) {
      throw new QuireException("The schema must be a struct<...>, not " + struct);
    }
    for (Flat column : flatten(struct)) {
      if (!column.type.getCategory().isPrimitive()) {
        throw new QuireException(
            "Cannot write the field '" + column.name + "': " + column.type + " is not supported");
      }
    }
    return struct;
  }

  /** Returns the names of the columns of a {@code struct<...>}. */
  public static List<String> names(String text) {
    return flatten(parse(text)).stream().map(Flat::name).toList();
  }

  /** Returns the columns of a file. One that holds no struct has the one column {@code value}. */
  static List<Flat> flatten(TypeDescription root) {
    List<Flat> columns = new ArrayList<>();
    flatten(null, root, List.of(), columns);
    return columns;
  }

  /** As {@link #flatten(TypeDescription)}, but a struct is one column. */
  static List<Flat> outermost(TypeDescription root) {
    if (root.getCategory() != Category.STRUCT) {
      return flatten(root);
    }
    List<String> names = root.getFieldNames();
    List<TypeDescription> members = root.getChildren();
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Flat(names.get(i), members.get(i), List.of(i)))
        .toList();
  }

  private static void flatten(
      @Nullable String name, TypeDescription type, List<Integer> path, List<Flat> into) {
    if (type.getCategory() != Category.STRUCT) {
      into.add(new Flat(name == null ? "value" : name, type, name == null ? List.of(0) : path));
      return;
    }
    List<String> names = type.getFieldNames();
    List<TypeDescription> members = type.getChildren();
    for (int i = 0; i < names.size(); i++) {
      List<Integer> deeper = Stream.concat(path.stream(), Stream.of(i)).toList();
      flatten(UniqueNames.member(name, names.get(i)), members.get(i), deeper, into);
    }
  }

  /** The values that a column, or a part of one, has in a piece of a table. */
  private record Stretch(Vector vector, Extent rows) {
    Stretch elements() {
      return new Stretch(
          Nesting.flatten(vector, rows),
          Extent.lazy(() -> Layout.checkRows(Nesting.total(Nesting.lengths(vector), rows.size()))));
    }
  }

  static TypeDescription of(List<Table> pieces) {
    TypeDescription struct = TypeDescription.createStruct();
    for (String name : pieces.get(0).schema().names()) {
      List<Stretch> column =
          pieces.stream().map(piece -> new Stretch(piece.vector(name), piece.extent())).toList();
      struct.addField(checked(name), of(column, Maps.areProper(pieces, name)));
    }
    return struct;
  }

  private static List<Stretch> field(List<Stretch> structs, int position) {
    return structs.stream()
        .map(some -> new Stretch(Nesting.field(some.vector, position), some.rows))
        .toList();
  }

  private static String checked(String name) {
    if (name.isEmpty() || name.contains("`")) {
      throw new QuireException(
          "ORC readers take no column name that is empty or has a backtick; rename '" + name + "'");
    }
    return name;
  }

  private static TypeDescription of(List<Stretch> values, boolean maps) {
    DataType type = values.get(0).vector.type();
    if (type.isList()) {
      List<Stretch> elements = values.stream().map(Stretch::elements).toList();
      return maps && Types.isMap(type)
          ? TypeDescription.createMap(of(field(elements, 0), true), of(field(elements, 1), true))
          : TypeDescription.createList(of(elements, maps));
    }
    if (!type.isStruct()) {
      return LastSecond.isMoment(type)
              && values.stream()
                  .anyMatch(some -> LastSecond.needsCount(some.vector, some.rows.size()))
          ? microseconds(type)
          : of(type);
    }
    TypeDescription struct = TypeDescription.createStruct();
    for (int i = 0; i < type.fields().size(); i++) {
      struct.addField(checked(type.fields().get(i).name()), of(field(values, i), maps));
    }
    return struct;
  }

  /** Returns the type in which Spark itself stores moments without a zone. */
  private static TypeDescription microseconds(DataType type) {
    return TypeDescription.createLong()
        .setAttribute(ATTRIBUTE, type.toString())
        .setAttribute(SPARK, "timestamp_ntz");
  }

  private static TypeDescription of(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> TypeDescription.createBoolean();
      case DECIMAL ->
          TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
      case TIME -> TypeDescription.createLong().setAttribute(ATTRIBUTE, type.toString());
      case DATETIME -> TypeDescription.createTimestamp().setAttribute(ATTRIBUTE, type.toString());
      case INSTANT ->
          TypeDescription.createTimestampInstant()
              .setAttribute(ATTRIBUTE, type.toString())
              .setAttribute(SPARK, "timestamp");
      default -> new TypeDescription(Category.valueOf(TypeKind.of(type).name()));
    };
  }

  /** Returns whether Quire has noted the type that it wrote. */
  static boolean isNoted(TypeDescription type) {
    return type.getAttributeValue(ATTRIBUTE) != null;
  }

  static boolean isMoment(TypeDescription type) {
    return type.getCategory() == Category.TIMESTAMP
        || type.getCategory() == Category.TIMESTAMP_INSTANT;
  }

  /** Returns how the whole numbers of a column become slots of the type that it is read as. */
  static Meaning meaning(DataType type) {
    return switch (TypeKind.of(type)) {
      case DATETIME, INSTANT -> Meaning.scaled(type, Slots.perSecond(type) / 1_000_000);
      case DECIMAL -> Meaning.decimal(type);
      default -> Meaning.scaled(type, 1);
    };
  }

  private static @Nullable Meaning ofSpark(TypeDescription type) {
    return Meaning.ofSpark(Objects.requireNonNullElse(type.getAttributeValue(SPARK), ""));
  }

  /** Returns the type of a scalar. */
  static DataType toQuire(TypeDescription type, boolean nanoseconds) {
    String noted = Objects.requireNonNullElse(type.getAttributeValue(ATTRIBUTE), "");
    return switch (type.getCategory()) {
      case BOOLEAN -> DataType.BOOL;
      case BYTE -> DataType.BYTE;
      case SHORT -> DataType.SHORT;
      case INT -> DataType.INT;
      case LONG -> {
        Meaning spark = ofSpark(type);
        yield noted.matches("TIME|(DATETIME|INSTANT)(\\(ns\\))?")
            ? DataType.parse(noted)
            : spark == null ? DataType.LONG : spark.type();
      }
      case FLOAT -> DataType.FLOAT;
      case DOUBLE -> DataType.DOUBLE;
      case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
      case DATE -> DataType.DATE;
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          Foreign.moment(
              type.getCategory() == Category.TIMESTAMP_INSTANT,
              nanoseconds || noted.endsWith("(ns)"));
      case STRING, CHAR, VARCHAR -> DataType.STRING;
      default -> DataType.BINARY;
    };
  }
}
