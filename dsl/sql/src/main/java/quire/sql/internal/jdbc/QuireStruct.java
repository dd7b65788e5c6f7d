package quire.sql.internal.jdbc;

import java.sql.SQLException;
import java.sql.Struct;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.function.scalar.SqlSpelling;

/** A struct as JDBC has it. */
record QuireStruct(DataType type, Map<?, ?> fields) implements Struct {
  @Override
  public String getSQLTypeName() {
    return JdbcTypes.name(type);
  }

  @Override
  public @Nullable Object[] getAttributes() throws SQLException {
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = type.fields().get(i);
      values[i] = QuireArray.of(field.type(), fields.get(field.name()));
    }
    return values;
  }

  @Override
  public @Nullable Object[] getAttributes(Map<String, Class<?>> classes) throws SQLException {
    return getAttributes();
  }

  @Override
  public String toString() {
    return SqlSpelling.text(fields);
  }
}
