package quire.sql.internal.session;

import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.vector.Materializer;
import quire.io.db.internal.TableDef;
import quire.sql.internal.parse.SqlError;

/** ALTER TABLE, of a table's name or of one column. */
final class Alter {
  private Alter() {}

  static Command.Action parse(Words words) {
    if (!words.take("table")) {
      throw words.unsupported("ALTER ");
    }
    Name table = words.tableName();
    if (words.take("rename", "to")) {
      return rename(table, words.name());
    }
    if (words.take("add")) {
      words.take("column");
      Field field = Field.of(words.name().value(), Declaration.type(words));
      return action(
          table,
          "add column",
          old -> old.addColumn(field.withName(free(old, table, field.name(), ""))));
    }
    boolean drop = words.take("drop");
    boolean rename = !drop && words.take("rename");
    if (!drop && !rename && !words.take("alter")) {
      throw words.unsupported("ALTER TABLE ");
    }
    words.take("column");
    Name column = words.name();
    if (drop) {
      return action(table, "drop column", old -> old.dropColumn(in(old, column)));
    }
    if (rename) {
      words.expect("to");
      Name to = words.name();
      return action(
          table,
          "rename column",
          old -> old.renameColumn(in(old, column), free(old, to, to.value(), in(old, column))));
    }
    words.take("set", "data");
    if (!words.take("type")) {
      throw words.unsupported("ALTER COLUMN ");
    }
    DataType type = Declaration.type(words);
    return action(table, "widen column", old -> old.widenColumn(in(old, column), type));
  }

  private static String in(TableDef table, Name column) {
    return Name.among(List.of(column), table.schema().names()).get(0);
  }

  /** Returns a name, unless a column other than its present owner has it in any letter case. */
  private static String free(TableDef table, Name place, String name, String owner) {
    if (table.schema().names().stream()
        .anyMatch(other -> other.equalsIgnoreCase(name) && !other.equals(owner))) {
      throw place.refusal("42701", "The column '" + name + "' exists already");
    }
    return name;
  }

  private static Command.Action action(
      Name table, String operation, UnaryOperator<TableDef> change) {
    return (session, values) -> {
      if (session.tables().own(table.value()).isEmpty() && session.hasDatabase()) {
        session.edit(
            editor -> {
              String name = table.stored(session, "ALTER");
              editor.alter(name, change);
              editor.note(name, operation, table.text().toString(), 0);
            });
      } else {
        session.change(
            table.value(), old -> altered(table.own(session, old, "ALTER"), table, change));
      }
      return Outcome.NOTHING;
    };
  }

  /** Changes a table of the session as a stored one would be. */
  private static MemoryTable altered(MemoryTable table, Name name, UnaryOperator<TableDef> change) {
    TableRules rules = table.definition();
    TableDef next =
        change.apply(
            new TableDef(
                "",
                table.name(),
                "",
                rules.schema(),
                StorageClause.COUNTED,
                List.of(),
                List.of(),
                List.of(),
                0,
                0));
    TableDef.checkNames(next.name(), next.schema());
    Stream.of(
            rules.required(),
            rules.defaults().keySet(),
            rules.keys().stream().flatMap(List::stream).toList())
        .flatMap(Collection::stream)
        .filter(column -> !next.schema().fields().contains(rules.schema().field(column)))
        .forEach(
            column -> {
              throw name.error(
                  SqlError.Kind.UNSUPPORTED,
                  "Changing '" + column + "' is not supported: it has a constraint or a default");
            });
    return new MemoryTable(
            table.name(),
            new TableRules(
                next.schema(),
                rules.required(),
                rules.primaryKey(),
                rules.keys(),
                rules.defaults()))
        .plus(
            table.pieces().stream()
                .map(rows -> Materializer.table(next.read(table.name(), rows, List.of())))
                .toList());
  }

  private static Command.Action rename(Name table, Name to) {
    return (session, values) -> {
      SessionTables tables = session.tables();
      if (!to.value().equalsIgnoreCase(table.value())
          && (tables.own(to.value()).isPresent() || tables.storedName(to.value()).isPresent())) {
        throw to.refusal("42P07", "The table '" + to.value() + "' exists already");
      }
      if (tables.own(table.value()).isEmpty() && session.hasDatabase()) {
        session.edit(
            editor -> {
              editor.rename(table.stored(session, "ALTER"), session.checkedNew(to.value()));
              editor.note(to.value(), "rename table", table.text().toString(), 0);
            });
      } else {
        MemoryTable old = table.own(session, tables.own(table.value()).orElse(null), "ALTER");
        MemoryTable renamed = new MemoryTable(to.value(), old.definition()).plus(old.pieces());
        session.change(table.value(), any -> null);
        session.change(to.value(), any -> renamed);
      }
      return Outcome.NOTHING;
    };
  }
}
