package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.dsl.Frame;
import quire.io.db.Database;
import quire.io.db.Snapshot;
import quire.io.db.internal.Editor;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.Providers;
import quire.io.internal.Streams;

/** The stored tables of a session: those of a database, or the files and folders in a folder. */
final class StoredTables {
  static final String AT = "table_at";

  private final Path path;
  private final Transaction transaction;
  private final Places places;
  private final OpenFiles files;
  private final @Nullable Database database;
  private final Map<String, Frame> ofVersion = new HashMap<>();
  private long version = -1;

  StoredTables(Path path, Places places, OpenFiles files) {
    if (!Files.isDirectory(path)) {
      throw new QuireException(
          "There is no folder " + path + (Files.exists(path) ? ": it is a file" : ""));
    }
    this.path = path;
    this.places = places;
    this.files = files;
    database = Database.exists(path) ? Database.openExisting(path) : null;
    transaction = new Transaction(path);
  }

  /** Returns the tables as they are now. Each opens when it is asked for. */
  Map<String, Supplier<Frame>> tables() {
    Map<String, Supplier<Frame>> tables = new TreeMap<>();
    Editor editor = transaction.editor();
    if (database == null) {
      byStem().forEach((stem, paths) -> tables.put(stem, () -> open(stem, paths)));
    } else if (editor != null) {
      editor.names().forEach(name -> tables.put(name, () -> Frame.of(editor.lend(checked(name)))));
    } else {
      Snapshot now = database.snapshot();
      for (String name : now.tables()) {
        tables.put(
            name,
            () -> {
              transaction.noteRead(name, now.version());
              return open(now, name);
            });
      }
    }
    return tables;
  }

  boolean isDatabase() {
    return database != null;
  }

  Transaction transaction() {
    return transaction;
  }

  /** Returns the name of a table that is being changed, if the session may use its folder. */
  String checked(String name) {
    places.check(requireNonNull(transaction.editor()).folder(name), name);
    return name;
  }

  /** Returns a name for a table, if the session may use the folder that a plain name gets. */
  String checkedNew(String name) {
    if (name.matches("[\\w-]{1,64}")) {
      places.check(path.resolve(name), name);
    }
    return name;
  }

  /** Returns a table at a version or a time. */
  Cursor at(List<@Nullable Object> arguments) {
    if (arguments.size() == 2 && arguments.get(0) instanceof String given) {
      Snapshot then = snapshot(arguments.get(1));
      String name =
          then.tables().contains(given)
              ? given
              : then.tables().stream().filter(given::equalsIgnoreCase).findFirst().orElse(given);
      places.check(then.folder(name), name);
      return then.table(name);
    }
    throw new Refusal(
        "42883", AT + " takes a table's name in single quotes, and a version or a timestamp");
  }

  private Snapshot snapshot(@Nullable Object when) {
    Database db = requireNonNull(database);
    if (when instanceof Long || when instanceof Integer) {
      return db.snapshot(((Number) when).longValue());
    } else if (when instanceof Instant instant) {
      return db.snapshot(instant);
    } else if (when instanceof LocalDateTime time) {
      return db.snapshot(time.toInstant(ZoneOffset.UTC));
    }
    throw new Refusal("42883", "'" + when + "' is neither a version nor a timestamp");
  }

  private synchronized Frame open(Snapshot snapshot, String name) {
    if (version != snapshot.version()) {
      version = snapshot.version();
      ofVersion.clear();
    }
    return ofVersion.computeIfAbsent(
        name,
        any -> {
          places.check(snapshot.folder(name), name);
          return Frame.of(snapshot.table(name));
        });
  }

  private Frame open(String stem, List<Path> paths) {
    if (paths.size() > 1) {
      throw new Refusal(
          "42P09",
          "The table '%s' could be any of %s; put the one that is meant in single quotes"
              .formatted(
                  stem, Names.list(paths.stream().map(Path::getFileName).sorted().toList())));
    }
    return files.read(List.of(places.check(paths.get(0), stem)), FileOptions.NONE);
  }

  private Map<String, List<Path>> byStem() {
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .filter(entry -> !FileSets.isHidden(String.valueOf(entry.getFileName())))
          .filter(entry -> Files.isDirectory(entry) || Providers.find(entry).isPresent())
          .collect(Collectors.groupingBy(StoredTables::stem));
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("list", path, e);
    }
  }

  /** Returns a name without the endings of its format and its compression. */
  private static String stem(Path entry) {
    String name = Streams.plainName(String.valueOf(entry.getFileName()));
    return name.substring(0, name.length() - FileOptions.extension(name).orElse("").length());
  }
}
