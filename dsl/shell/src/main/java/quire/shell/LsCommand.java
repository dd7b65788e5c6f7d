package quire.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.hdf5.Hdf5;

@Command(
    name = "ls",
    description = "Lists the objects and the tables of an HDF5 file.",
    footer = {"  quire ls run.h5", "  quire head run.h5 --dataset /site/readings"})
final class LsCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "a file, glob or URL")
  private String file = "";

  @Option(names = "--tables", description = "list only what can be read as a table")
  private boolean tables;

  @Option(
      names = "--format",
      paramLabel = "EXTENSION",
      description = "the file's format, where its name does not tell")
  private @Nullable String format;

  @Override
  public void run() {
    List<Cursor> listings = new ArrayList<>();
    new CommandInput(List.of(file), format == null ? null : FormatFlags.provider(format), Map.of())
        .forEachFile(
            (provider, path) ->
                provider
                    .list(path)
                    .map(all -> tables ? Hdf5.tables(path) : all)
                    .ifPresent(listings::add));
    if (listings.isEmpty()) {
      throw new QuireException(
          "Only an HDF5 file has objects to list; for the columns of "
              + file
              + ", use quire schema");
    }
    listings.forEach(Tables::print);
  }
}
