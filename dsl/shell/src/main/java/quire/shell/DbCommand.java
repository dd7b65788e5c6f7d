package quire.shell;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.dsl.internal.render.Render;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Selection;

@Command(
    name = "db",
    description = "Loads and keeps a partitioned database.",
    subcommands = {DbCreateCommand.class, DbInsertCommand.class},
    footer = {
      "  quire db create history trade --like monday.csv --by-value date --sort sym",
      "  quire db insert history trade monday.csv tuesday.csv",
      "  quire db organize history",
      "  quire db finalize history",
      "  quire head history/trade"
    })
final class DbCommand {
  /** The folder of a database that exists. */
  static class Folder {
    @Parameters(index = "0", paramLabel = "DIR", description = "the database's folder")
    private Path path = Path.of("");

    Database open() {
      if (!Database.exists(path)) {
        throw new QuireException("There is no database in " + path + "; quire db create makes one");
      }
      return Database.openExisting(path);
    }

    void write(Function<DatabaseWriter, String> change) {
      try (DatabaseWriter writer = open().writer()) {
        System.out.println(change.apply(writer));
      }
    }
  }

  /** Some tables and partitions. */
  static final class Chosen extends Folder {
    @Parameters(index = "1..*", paramLabel = "TABLE", description = "the tables; by default all")
    private List<String> tables = new ArrayList<>();

    @Option(
        names = {"-p", "--partition"},
        paramLabel = "KEY",
        description = "a partition, such as 2024-01-31; by default all. May be repeated")
    private List<String> partitions = new ArrayList<>();

    Selection selection() {
      Selection selection = tables.isEmpty() ? Selection.all() : Selection.tables(tables);
      return partitions.isEmpty() ? selection : selection.partitions(partitions);
    }
  }

  /** The versions that a prune keeps. */
  static final class Kept {
    @Option(names = "--keep", paramLabel = "N", description = "keep the newest N versions")
    private int versions;

    @Option(
        names = "--before",
        paramLabel = "INSTANT",
        description =
            "forget the versions that had been replaced by then, such as 2024-01-31T00:00:00Z")
    private @Nullable Instant before;
  }

  @Command(
      name = "organize",
      description = "Merges staged rows with the live ones, and sorts them.",
      footer = "  quire db organize history trade -p 2024-01-31")
  void organize(@Mixin Chosen chosen) {
    chosen.write(
        writer -> {
          writer.organize(chosen.selection());
          return "organized";
        });
  }

  @Command(
      name = "status",
      description = "Lists the staged tables, or the staged partitions of one.",
      footer = "  quire db status history")
  void status(
      @Mixin Folder folder,
      @Parameters(index = "1", arity = "0..1", paramLabel = "TABLE") @Nullable String table) {
    Tables.print(table == null ? folder.open().status() : folder.open().status(table));
  }

  @Command(
      name = "finalize",
      aliases = "publish",
      description = "Makes organized partitions visible, in one step.",
      footer = "  quire db finalize history")
  void publish(@Mixin Chosen chosen) {
    long before = chosen.open().snapshot().version();
    chosen.write(writer -> outcome("published", before, writer.publish(chosen.selection())));
  }

  @Command(
      name = "discard",
      description = "Drops staged rows.",
      footer = "  quire db discard history trade")
  void discard(@Mixin Chosen chosen) {
    chosen.write(writer -> "discarded " + Render.count(writer.discard(chosen.selection()), "row"));
  }

  @Command(
      name = "list",
      description = "Lists the tables, or the live partitions of one.",
      footer = "  quire db list history trade")
  void list(
      @Mixin Folder folder,
      @Parameters(index = "1", arity = "0..1", paramLabel = "TABLE") @Nullable String table) {
    Database db = folder.open();
    Series<String> names = Series.copyOf(db.tables());
    Tables.print(
        table != null
            ? db.partitions(table)
            : Cursor.of(
                Column.of("table", DataType.STRING, names),
                Column.of("rows", DataType.LONG, names.map(db::rowCount)),
                Column.of(
                    "folder", DataType.STRING, names.map(name -> db.folder(name).toString()))));
  }

  @Command(
      name = "history",
      description = "Lists the versions that are kept.",
      footer = "  quire db history history")
  void history(@Mixin Folder folder) {
    Tables.print(folder.open().history());
  }

  @Command(
      name = "journal",
      description = "Lists the edits of one table, or of all.",
      footer = "  quire db journal history trade")
  void journal(
      @Mixin Folder folder,
      @Parameters(index = "1", arity = "0..1", paramLabel = "TABLE") @Nullable String table) {
    Database db = folder.open();
    Tables.print(
        table != null
            ? db.journal(table)
            : db.tables().stream()
                .map(name -> Frame.of(db.journal(name)).with(Quire.lit(name).as("table")))
                .reduce(Frame::combine)
                .orElseThrow(() -> new QuireException("The database has no tables"))
                .select("version", "time", "table", "operation", "expression", "rows")
                .sort("version"));
  }

  @Command(
      name = "compact",
      description = "Absorbs edits into fresh volumes. The content stays the same.",
      footer = "  quire db compact history trade")
  void compact(@Mixin Chosen chosen) {
    long before = chosen.open().snapshot().version();
    chosen.write(writer -> outcome("compacted as", before, writer.compact(chosen.selection())));
  }

  @Command(
      name = "restore",
      description = "Makes a new version that is as an older one was.",
      footer = "  quire db restore history trade --to 3")
  void restore(
      @Mixin Chosen chosen,
      @Option(
              names = "--to",
              required = true,
              paramLabel = "VERSION",
              description = "the version to go back to")
          long version) {
    long before = chosen.open().snapshot().version();
    chosen.write(
        writer -> outcome("restored as", before, writer.restore(version, chosen.selection())));
  }

  @Command(
      name = "prune",
      description = "Forgets old versions, and deletes the files that nothing needs.",
      footer = "  quire db prune history --keep 5")
  void prune(@Mixin Folder folder, @ArgGroup(multiplicity = "1") Kept kept) {
    folder.write(
        writer ->
            "deleted "
                + Render.count(
                    kept.before == null ? writer.prune(kept.versions) : writer.prune(kept.before),
                    "file"));
  }

  private static String outcome(String verb, long before, long after) {
    return (after == before ? "nothing changed; still" : verb) + " version " + after;
  }
}
