package quire.core.internal.vector;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Types;

/** A vector with the field that names it in results and in messages. */
public record Named(Field field, Vector vector) {
  public static Named of(String name, Vector vector) {
    return new Named(Field.of(name, vector.type()), vector);
  }

  /** Returns a column of a table. */
  public static Named in(Table table, String name) {
    return new Named(table.schema().field(name), table.vector(name));
  }

  /** Returns all columns of a table. */
  public static List<Named> all(Table table) {
    return IntStream.range(0, table.schema().size())
        .mapToObj(i -> new Named(table.schema().get(i), table.vector(i)))
        .toList();
  }

  /** Returns the table of some columns. */
  public static Table table(List<Named> columns, Extent size) {
    return new Table(
        Schema.of(columns.stream().map(Named::field).toList()),
        columns.stream().map(Named::vector).toList(),
        size);
  }

  public String name() {
    return field.name();
  }

  public DataType type() {
    return field.type();
  }

  public Named as(String name) {
    return new Named(field.withName(name), vector);
  }

  /** Returns other values under this name and metadata. */
  public Named with(Vector values) {
    return new Named(field.withType(values.type()), values);
  }

  /** Returns this if its type is accepted, and otherwise throws, saying what is needed. */
  public Named require(Predicate<DataType> accepted, String needed) {
    Types.require(field, accepted.test(type()), needed);
    return this;
  }

  public Named requireNumeric() {
    return require(DataType::isNumeric, "a numeric type");
  }

  public Named requireBool() {
    return require(DataType.BOOL::equals, "BOOL");
  }
}
