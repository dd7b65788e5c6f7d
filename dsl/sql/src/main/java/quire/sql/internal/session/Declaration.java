package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.sql.internal.bind.TypeNames;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;

/** The columns and constraints in the brackets of CREATE TABLE. */
final class Declaration {
  private static final Set<String> AFTER_TYPE =
      Set.of(
          ", not null primary unique default constraint check references collate generated as using auto_increment autoincrement identity"
              .split(" "));
  private static final Set<String> AFTER_DEFAULT =
      Set.of(", not primary unique constraint check references collate".split(" "));

  private final Words words;
  private final List<Name> names = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Name> required = new ArrayList<>();
  private final List<Name> primaryKey = new ArrayList<>();
  private final List<List<Name>> keys = new ArrayList<>();
  private final Map<Field, Cell> defaults = new HashMap<>();

  Declaration(Words words) {
    this.words = words;
    words.expect("(");
    do {
      if (words.peek(0).isIn(Set.of("constraint", "primary", "unique", "foreign", "check"))) {
        key(words::names);
      } else {
        column();
      }
    } while (words.take(",") && !words.sees(")"));
    words.expect(")");
  }

  private void column() {
    Name name = words.name();
    if (names.stream().anyMatch(other -> other.value().equalsIgnoreCase(name.value()))) {
      throw name.refusal("42701", "The column '" + name.value() + "' is named twice");
    }
    Field field = Field.of(name.value(), type(words));
    names.add(name);
    fields.add(field);
    while (!words.sees(",") && !words.sees(")")) {
      if (words.take("not", "null")) {
        required.add(name);
      } else if (words.take("default")) {
        SqlText value = words.until("a value", AFTER_DEFAULT);
        if (!Cell.isConstant(value)) {
          throw value.error(
              SqlError.Kind.UNSUPPORTED,
              value.start(),
              "A DEFAULT other than a literal is not supported",
              null);
        }
        defaults.put(field, Cell.of(value));
      } else if (!words.take("null")) {
        key(() -> List.of(name));
      }
    }
  }

  static DataType type(Words words) {
    SqlText text = words.until("a type", AFTER_TYPE);
    try {
      return TypeNames.parse(text.toString());
    } catch (QuireException e) {
      throw text.error(SqlError.Kind.INVALID, text.start(), String.valueOf(e.getMessage()), e);
    }
  }

  private void key(Supplier<List<Name>> columns) {
    if (words.take("constraint")) {
      words.name();
    }
    if (words.sees("primary") && !primaryKey.isEmpty()) {
      throw words.error(SqlError.Kind.INVALID, "A table has only one primary key");
    } else if (words.take("primary", "key")) {
      primaryKey.addAll(columns.get());
      required.addAll(primaryKey);
      keys.add(primaryKey);
    } else if (words.take("unique")) {
      keys.add(columns.get());
    } else {
      throw words.unsupported("");
    }
  }

  TableRules definition(SqlSession session, List<@Nullable Object> values) {
    Schema schema = Schema.of(fields);
    List<String> columns = schema.names();
    Map<String, Object> fills = new HashMap<>();
    defaults.forEach(
        (field, cell) ->
            fills.compute(
                field.name(), (any, none) -> Cell.as(field, cell.value(session, values))));
    return new TableRules(
        schema,
        required.stream()
            .map(name -> Name.among(List.of(name), columns).get(0))
            .collect(Collectors.toSet()),
        Name.among(primaryKey, columns),
        keys.stream().map(key -> Name.among(key, columns)).toList(),
        fills);
  }
}
