package quire.shell;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;

@Command(
    name = "insert",
    description =
        "Stages the rows of files, each as one chunk. CSV is read with the table's types.",
    footer = "  quire db insert history trade monday.csv tuesday.csv")
final class DbInsertCommand implements Runnable {
  @Mixin private DbCommand.Folder folder = new DbCommand.Folder();

  @Parameters(index = "1", paramLabel = "TABLE", description = "the table's name")
  private String table = "";

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "files, folders, globs or URLs, or - for standard input")
  private List<String> files = new ArrayList<>();

  @Option(names = "--skip-duplicates", description = "leave out a chunk that was inserted before")
  private boolean skip;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    Database db = folder.open();
    Schema schema = db.schema(table);
    List<CommandInput> inputs = files.stream().map(flags::only).toList();
    try (DatabaseWriter writer = db.writer()) {
      for (int i = 0; i < files.size(); i++) {
        Frame chunk = read(inputs.get(i), schema);
        try {
          System.out.println(
              files.get(i)
                  + ": "
                  + (skip ? writer.insertIfAbsent(table, chunk) : writer.insert(table, chunk)));
        } catch (QuireException e) {
          throw new QuireException(files.get(i) + ": " + e.getMessage(), e);
        }
      }
    }
  }

  private static Frame read(CommandInput input, Schema schema) {
    try {
      return input.read(format -> format instanceof Csv csv ? csv.types(schema) : format);
    } catch (QuireException e) {
      throw new QuireException(
          e.getMessage() + "\nThe table's columns are " + Names.list(schema.fields()), e);
    }
  }
}
