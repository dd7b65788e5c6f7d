package quire.sql.internal.session;

/** DROP TABLE and DROP VIEW. It never deletes a file: a database keeps the table in its history. */
final class Drop {
  private Drop() {}

  static Command.Action parse(Words words) {
    boolean view = words.take("view");
    if (!view && !words.take("table")) {
      throw words.unsupported("DROP ");
    }
    boolean ifExists = words.take("if", "exists");
    Name name = words.tableName();
    // Nothing depends on a table: as in DuckDB, a view that has lost one fails when it is used.
    if (!words.take("cascade")) {
      words.take("restrict");
    }
    return (session, values) -> {
      SessionTables tables = session.tables();
      if (!view
          && session.hasDatabase()
          && tables.own(name.value()).isEmpty()
          && tables.storedName(name.value()).isPresent()) {
        session.edit(editor -> editor.drop(name.stored(session, "DROP")));
        return Outcome.NOTHING;
      }
      session.change(
          name.value(),
          old -> {
            if (old == null
                && (!ifExists || session.tables().storedName(name.value()).isPresent())) {
              throw name.notOwn(session.tables(), "DROP");
            }
            if (old != null && view != (old instanceof OwnRelation.View)) {
              throw name.refusal(
                  "42809", "'%s' is a %s".formatted(old.name(), view ? "table" : "view"));
            }
            return null;
          });
      return Outcome.NOTHING;
    };
  }
}
