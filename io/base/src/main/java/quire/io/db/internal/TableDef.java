package quire.io.db.internal;

import java.util.List;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/**
 * What a table is, which never changes.
 *
 * @param folder the name of its folder in the database
 */
public record TableDef(
    String name, String folder, Schema schema, Scheme scheme, List<String> sort) {
  public DataType keyType() {
    return scheme.keyType(schema);
  }

  /** Returns a key as people write it. */
  public String text(Key key) {
    return Texts.of(key.value(keyType()));
  }

  /**
   * Returns a chunk with this table's fields, matched by name. Decimals and moments take the
   * table's digits, and reading a value that does not fit them is an error.
   *
   * @throws QuireException naming the first column that is missing, of another type, or unexpected
   */
  public Table conform(Table chunk) {
    Schema given = chunk.schema();
    for (Field field : schema) {
      if (!given.contains(field.name())) {
        throw mismatch(field, "is missing from " + Names.list(given.names()));
      }
      DataType type = given.field(field.name()).type();
      if (type.kind() != field.type().kind()) {
        throw mismatch(field, "is " + type + ", not " + field.type());
      }
    }
    for (Field field : given) {
      if (!schema.contains(field.name())) {
        throw mismatch(field, "is not in the table");
      }
    }
    return chunk.withColumns(
        schema.fields(),
        schema.stream()
            .map(field -> Casts.exact(Named.in(chunk, field.name()), field.type()))
            .toList());
  }

  private QuireException mismatch(Field field, String problem) {
    return new QuireException(
        "Cannot insert into '%s': column '%s' %s. The table's schema is %s"
            .formatted(name, field.name(), problem, schema));
  }
}
