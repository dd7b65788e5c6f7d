package quire.dsl;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.when;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.TypeKind;
import quire.core.internal.plan.Output;

/** What it means to update and to upsert, for frames and for the tables of a database alike. */
final class Updates {
  private Updates() {}

  static Frame update(Frame frame, Expr condition, List<Expr> values) {
    List<Object> terms = new ArrayList<>(Expr.terms(values));
    terms.add(0, condition.term);
    return new Frame(
        frame.with(assignments(frame, condition, values)).query,
        frame.term.step("update", terms.toArray()));
  }

  /** Returns columns that take these values where a condition is true, and keep their types. */
  static List<Expr> assignments(Frame frame, Expr condition, List<Expr> values) {
    if (values.isEmpty()) {
      throw new QuireException(
          "An update needs at least one value, named after the column that takes it");
    }
    Scope scope = Scope.of(frame.query);
    scope.bind(condition).model().requireBool();
    Set<String> seen = new HashSet<>();
    List<Expr> columns = new ArrayList<>();
    for (Expr value : values) {
      Field given = scope.bind(value).field();
      Field field = frame.schema().field(given.name());
      if (!seen.add(field.name())) {
        throw new QuireException("An update has two values for column '" + field.name() + "'");
      }
      columns.add(
          as(
              field,
              when(condition).then(fit(value, given.type(), field)).otherwise(col(field.name()))));
    }
    return columns;
  }

  static Frame upsert(Frame frame, Frame given, List<String> keys) {
    Schema schema = frame.schema();
    Frame rows = keyed(given, schema, keys);
    String prefix = unused(schema, "new");
    List<Expr> renamed = new ArrayList<>(List.of(lit(true).as(prefix)));
    List<Expr> merged = new ArrayList<>();
    for (Field field : schema) {
      String other = prefix + " " + field.name();
      renamed.add(col(field.name()).as(other));
      merged.add(
          keys.contains(field.name())
              ? col(field.name())
              : as(
                  field,
                  when(col(prefix).isNotNull()).then(col(other)).otherwise(col(field.name()))));
    }
    Frame result =
        frame
            .leftJoin(
                rows.select(renamed.toArray(Expr[]::new)),
                keys,
                keys.stream().map(key -> prefix + " " + key).toList())
            .select(merged.toArray(Expr[]::new))
            .combine(rows.antiJoin(frame, keys, keys));
    return new Frame(result.query, frame.term.step("upsert", given.term, keys));
  }

  /** Returns rows with the columns of a schema, which are matched by name and must fit. */
  static Frame fitted(Frame rows, Schema schema) {
    for (String name :
        Stream.concat(schema.names().stream(), rows.schema().names().stream()).toList()) {
      if (!schema.contains(name) || !rows.schema().contains(name)) {
        throw new QuireException(
            "The new rows %s column '%s'; they must have the columns %s"
                .formatted(
                    schema.contains(name) ? "lack" : "have an extra",
                    name,
                    Names.list(schema.names())));
      }
    }
    return rows.select(
        schema.stream()
            .map(
                field ->
                    as(
                        field,
                        fit(col(field.name()), rows.schema().field(field.name()).type(), field)))
            .toArray(Expr[]::new));
  }

  /** As {@link #fitted}, and reading them fails if a key is null or repeated. */
  static Frame keyed(Frame given, Schema schema, List<String> keys) {
    if (keys.isEmpty()) {
      throw new QuireException("An upsert needs at least one key column");
    }
    keys.forEach(schema::indexOf);
    Frame rows = fitted(given, schema);
    return Keys.checked(rows, () -> requireKeys(rows, keys));
  }

  /** Returns a name that no column starts with. */
  static String unused(Schema schema, String wanted) {
    return schema.names().stream().anyMatch(name -> name.startsWith(wanted))
        ? unused(schema, "_" + wanted)
        : wanted;
  }

  private static void requireKeys(Frame rows, List<String> keys) {
    for (String key : keys) {
      if (!rows.filter(col(key).isNull()).isEmpty()) {
        throw new QuireException(
            "The rows of an upsert have a null in the key '" + key + "', which matches no row");
      }
    }
    Keys.requireUnique(rows, keys, key -> "The rows of an upsert repeat the key " + key);
  }

  private static Expr fit(Expr value, DataType type, Field field) {
    DataType wanted = field.type();
    if (TypeKind.of(type) != TypeKind.of(wanted) && !(type.isNumeric() && wanted.isNumeric())) {
      throw new QuireException(
          "Column '%s' is %s, and cannot take a %s; cast it first"
              .formatted(field.name(), wanted, type));
    }
    return type.equals(wanted) ? value : value.cast(wanted);
  }

  /** Returns a value under a field, with its notes. */
  private static Expr as(Field field, Expr value) {
    return new Expr(
        value.term,
        field.name(),
        List.of(value),
        scope -> new Output(field, scope.bind(value).value()));
  }
}
