package quire.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.TypeText;
import quire.core.internal.operator.space.Coordinates;
import quire.io.db.Database;
import quire.io.db.Partitioning;
import quire.shell.internal.Failures;

@Command(
    name = "create",
    description = "Adds an empty table, and makes the database if there is none.",
    footer = {
      "  quire db create history trade --like monday.csv --by-value date --sort sym",
      "  quire db create history quote --schema at:INSTANT,sym:STRING,bid:DOUBLE --by-day at"
    })
final class DbCreateCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "DIR", description = "the database's folder")
  private String folder = "";

  @Parameters(index = "1", paramLabel = "TABLE", description = "the table's name")
  private String table = "";

  @ArgGroup(multiplicity = "1")
  private Fields fields = new Fields();

  @ArgGroup(multiplicity = "1")
  private Division division = new Division();

  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      split = ",",
      description = "the columns that each partition is sorted by")
  private List<String> sort = new ArrayList<>();

  @Option(
      names = "--cluster",
      paramLabel = "COLUMN",
      split = ",",
      description = "the columns in whose Hilbert order each partition is stored")
  private List<String> cluster = new ArrayList<>();

  @Mixin private FormatFlags flags = new FormatFlags();

  /** Where the columns come from. */
  static final class Fields {
    @Option(
        names = "--like",
        paramLabel = "FILE",
        description = "take the columns from a file, but none of its rows")
    private @Nullable String file;

    @Option(names = "--schema", paramLabel = "NAME:TYPE,...", description = "the columns")
    private String text = "";
  }

  /** How the rows are divided. */
  static final class Division {
    private Partitioning partitioning = Partitioning.byRowCount(1);
    private @Nullable String column;

    @Option(names = "--by-value", paramLabel = "COLUMN", description = "a partition for each value")
    void byValue(String name) {
      column = name;
      partitioning = Partitioning.byValue(name);
    }

    @Option(
        names = "--by-day",
        paramLabel = "COLUMN",
        description = "a partition for each day of a timestamp")
    void byDay(String name) {
      column = name;
      partitioning = Partitioning.byDay(name);
    }

    @Option(
        names = "--by-month",
        paramLabel = "COLUMN",
        description = "a partition for each month of a date or timestamp")
    void byMonth(String name) {
      column = name;
      partitioning = Partitioning.byMonth(name);
    }

    @Option(
        names = "--by-range",
        paramLabel = "COLUMN:WIDTH|COLUMN=START,...",
        description = "a partition for each stretch of an integer, or from each start to the next")
    void byRange(String text) {
      Matcher range = Pattern.compile("([^=]+)(?::(\\d{1,18})|=(.+))").matcher(text);
      if (!range.matches()) {
        throw new QuireException(
            "--by-range takes COLUMN:WIDTH or COLUMN=START,..., not '" + text + "'");
      }
      column = range.group(1);
      partitioning =
          range.group(2) == null
              ? Partitioning.byRange(column, List.of(range.group(3).split(",", -1)))
              : Partitioning.byRange(column, Long.parseLong(range.group(2)));
    }

    @Option(
        names = "--by-rows",
        paramLabel = "N",
        description = "a partition for each N rows, as they arrive")
    void byRows(int rows) {
      partitioning = Partitioning.byRowCount(rows);
    }
  }

  @Override
  public void run() {
    Schema schema =
        fields.file == null ? parse(fields.text) : flags.only(fields.file).read().schema();
    // A mistyped column should not leave an empty database behind.
    Stream.concat(sort.stream(), Stream.ofNullable(division.column)).forEach(schema::indexOf);
    cluster.forEach(column -> Coordinates.require(schema.field(column)));
    Partitioning sorted = division.partitioning.sortedBy(sort.toArray(String[]::new));
    Partitioning layout =
        cluster.isEmpty() ? sorted : sorted.clusteredBy(cluster.toArray(String[]::new));
    Database.open(folder).createTable(table, schema, layout);
    System.out.println(Failures.printable("created " + table + " " + Names.list(schema.fields())));
  }

  private static Schema parse(String text) {
    List<Field> fields = new ArrayList<>();
    for (String item : TypeText.split(text)) {
      int colon = TypeText.lastBefore(item, ':');
      if (colon < 0) {
        throw new QuireException("--schema takes NAME:TYPE for each column, not '" + item + "'");
      }
      fields.add(
          Field.of(
              item.substring(0, colon).strip(), DataType.parse(item.substring(colon + 1).strip())));
    }
    return Schema.of(fields);
  }
}
