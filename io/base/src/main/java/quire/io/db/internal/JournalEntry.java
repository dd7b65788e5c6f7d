package quire.io.db.internal;

import java.util.List;

/**
 * One change to a database, as its effect.
 *
 * @param added the definitions, history, parts, commit ids and folders that it brings
 * @param cleared the parts that it ends, before any is added
 * @param dropped the ids of the tables that it ends
 */
public record JournalEntry(Catalog added, List<Part.Role> cleared, List<String> dropped) {
  /** Returns about how much there is to read in it, in parts. A file counts as two. */
  long weight() {
    return 2 + added.weight() + cleared.size();
  }
}
