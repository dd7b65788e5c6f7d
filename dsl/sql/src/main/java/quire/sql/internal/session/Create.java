package quire.sql.internal.session;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Editor;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/**
 * CREATE TABLE and CREATE VIEW, in the database if there is one, or else for as long as the
 * session.
 */
record Create(Name name, boolean replace, boolean ifMissing, boolean temporary) {
  static Command.Action parse(Words words) {
    boolean replace = words.take("or", "replace");
    boolean temporary = words.take("temp") || words.take("temporary");
    boolean view = words.take("view");
    if (!view && !words.take("table")) {
      throw words.unsupported("CREATE ");
    }
    boolean ifMissing = !replace && words.take("if", "not", "exists");
    Create create = new Create(words.tableName(), replace, ifMissing, temporary);
    String name = create.name.value();
    boolean onlyNames = view || words.peek(2).is(",") || words.peek(2).is(")");
    if (words.sees("(") && !onlyNames) {
      Declaration declaration = new Declaration(words);
      return create.table(
          StorageClause.parse(words),
          (session, values) -> new MemoryTable(name, declaration.definition(session, values)));
    }
    List<String> columns =
        words.sees("(") ? words.names().stream().map(Name::value).toList() : List.of();
    StorageClause storage = view ? null : StorageClause.parse(words);
    words.expect("as");
    if (storage == null) {
      return create.action(true, view(create.name, new Parsed(words.rest()), columns));
    }
    Commands.Source source = Commands.source(words.rest());
    return create.table(
        storage,
        (session, values) -> {
          Table rows = Table.of(Renaming.first(source.rows(session, values).frame(), columns));
          return new MemoryTable(name, TableRules.of(rows.schema())).plus(Materializer.table(rows));
        });
  }

  private static BiFunction<SqlSession, List<@Nullable Object>, OwnRelation> view(
      Name name, Parsed query, List<String> columns) {
    if (query.parameters() > 0) {
      throw name.error(SqlError.Kind.UNSUPPORTED, "Parameters are not supported in a view");
    }
    OwnRelation view = new OwnRelation.View(name.value(), query, columns);
    return (session, values) -> {
      session.tables().frame(view);
      return view;
    };
  }

  private Command.Action table(
      StorageClause storage, BiFunction<SqlSession, List<@Nullable Object>, MemoryTable> make) {
    return (session, values) -> {
      if (!temporary && session.hasDatabase() && session.tables().own(name.value()).isEmpty()) {
        session.edit(editor -> store(editor, session, storage, () -> make.apply(session, values)));
        return Outcome.NOTHING;
      }
      if (storage.isGiven()) {
        throw name.error(
            SqlError.Kind.UNSUPPORTED,
            "PARTITION BY and SORTED BY are not supported outside a database");
      }
      return action(false, make::apply).run(session, values);
    };
  }

  private void store(
      Editor editor, SqlSession session, StorageClause storage, Supplier<MemoryTable> make) {
    String old = session.tables().storedName(name.value()).orElse(null);
    if (old != null && ifMissing) {
      return;
    }
    if (old != null && !replace) {
      throw name.refusal("42P07", "The table '" + old + "' exists already");
    }
    MemoryTable made = make.get();
    Schema schema = made.definition().schema();
    if (!made.definition().equals(TableRules.of(schema))) {
      throw name.error(
          SqlError.Kind.UNSUPPORTED,
          "Constraints and defaults are not supported in a database; CREATE TEMP TABLE takes them");
    }
    if (old != null) {
      editor.drop(old);
    }
    storage.create(editor, session.checkedNew(name.value()), schema);
    editor.insert(session.checked(name.value()), Table.of(made.frame()));
    editor.note(name.value(), "create table", "", made.frame().rowCount());
  }

  private Command.Action action(
      boolean view, BiFunction<SqlSession, List<@Nullable Object>, OwnRelation> make) {
    return (session, values) -> {
      SessionTables tables = session.tables();
      OwnRelation before = tables.own(name.value()).orElse(null);
      if (before == null && !temporary && tables.storedName(name.value()).isPresent()) {
        if (ifMissing) {
          return Outcome.NOTHING;
        }
        throw name.refusal(
            "42P07", "'" + name.value() + "' is a stored table; CREATE TEMP would hide it");
      }
      if (isWanted(before, view)) {
        OwnRelation made = make.apply(session, values);
        session.change(name.value(), old -> isWanted(old, view) ? made : old);
      }
      return Outcome.NOTHING;
    };
  }

  private boolean isWanted(@Nullable OwnRelation old, boolean view) {
    if (old == null || (replace && view == (old instanceof OwnRelation.View))) {
      return true;
    }
    if (ifMissing) {
      return false;
    }
    throw name.refusal(
        "42P07",
        "The %s '%s' exists already"
            .formatted(old instanceof OwnRelation.View ? "view" : "table", old.name()));
  }
}
