package quire.sql.internal.session;

import java.util.List;
import quire.dsl.Frame;
import quire.sql.internal.parse.Parsed;

/** What a session has given a name to. */
sealed interface OwnRelation permits MemoryTable, OwnRelation.View, OwnRelation.Given {
  String name();

  /**
   * A query that is bound anew by each statement that uses it.
   *
   * @param columns the names of its first columns
   */
  record View(String name, Parsed query, List<String> columns) implements OwnRelation {}

  /** A frame that a program has handed over. */
  record Given(String name, Frame frame) implements OwnRelation {}
}
