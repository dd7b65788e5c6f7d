package quire.sql.internal.session;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import quire.io.db.internal.Editor;

/**
 * What a session has read of its database and changed in it since the last commit. It has the
 * database's lock from its first change to its end.
 */
final class Transaction {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Path path;
  private volatile @Nullable Editor editor;
  // The version in which each table was first read; null while each statement commits by itself.
  private @Nullable Map<String, Long> read;

  Transaction(Path path) {
    this.path = path;
  }

  /** Returns the changes so far, if there are any. */
  @Nullable Editor editor() {
    return editor;
  }

  synchronized void noteRead(String table, long version) {
    if (read != null) {
      read.putIfAbsent(table, version);
    }
  }

  /** Runs a statement that changes the database: wholly, or not at all. */
  synchronized void edit(Consumer<Editor> statement) {
    Editor open = editor;
    Editor editing =
        open != null
            ? open
            : Editor.begin(path, PATIENCE)
                .orElseThrow(
                    () ->
                        new Refusal(
                            "40001",
                            "The database has another writer, which has not finished in "
                                + PATIENCE.toSeconds()
                                + " s"));
    editor = editing;
    boolean done = false;
    try {
      if (open == null && read != null) {
        read.forEach((table, version) -> requireUnchanged(editing, table, version));
      }
      editing.atomically(statement);
      done = true;
    } finally {
      if (read == null || (open == null && !done)) {
        finish(done);
      }
    }
  }

  /** Commits or rolls back, and says whether the next statements are one transaction. */
  synchronized void end(boolean commit, boolean another) {
    read = another ? new HashMap<>() : null;
    finish(commit);
  }

  private void finish(boolean commit) {
    try (Editor ending = editor) {
      editor = null;
      if (commit && ending != null) {
        ending.commit();
      }
    }
  }

  private static void requireUnchanged(Editor editor, String table, long version) {
    if (editor.hasChanged(table, version)) {
      throw new Refusal(
          "40001",
          "The table '"
              + table
              + "' has changed since this transaction read it; roll back, and try again");
    }
  }
}
