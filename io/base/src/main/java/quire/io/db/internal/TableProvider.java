package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.Provenance;
import quire.io.internal.volume.VolumeProvider;

/** Reads the folder of a table as its newest version. */
public final class TableProvider implements FormatProvider, Format {
  @Override
  public List<String> extensions() {
    return List.of();
  }

  @Override
  public boolean readsFolder(Path folder) {
    return Files.exists(folder.resolve(Home.MARKER)) || Files.exists(folder.resolve(Home.CATALOG));
  }

  @Override
  public Format format(Map<String, String> options) {
    return this;
  }

  @Override
  public Cursor readFile(Path folder) throws IOException {
    Found found = find(folder);
    return Provenance.note(
        found.home.table(found.table, found.parts),
        new TableVersion(found.home.folder(found.table), found.version, key -> true));
  }

  @Override
  public void writeFile(Cursor cursor, Path file) {
    throw new QuireException("A database takes rows through its writer, or quire db insert");
  }

  @Override
  public Optional<String> meta(Path folder) throws IOException {
    Found found = find(folder);
    TableDef table = found.table;
    Scheme scheme = table.scheme();
    StringBuilder out =
        new StringBuilder(
            "table: %s\nversion: %d\nrows: %d\npartitioning: %s %s\nsorted by: %s\npartitions: %d\n"
                .formatted(
                    table.name(),
                    found.version,
                    Part.rows(found.parts),
                    scheme.kind().name().toLowerCase(Locale.ROOT),
                    (scheme.column() + (scheme.size() > 0 ? " " + scheme.size() : "")).strip(),
                    table.sort()
                        + (table.cluster().isEmpty() ? "" : "\nclustered by: " + table.cluster()),
                    found.parts.size()));
    for (Part part : found.parts) {
      out.append(
          "  %s\t%d rows\t%s\n"
              .formatted(
                  table.text(part.key()),
                  part.rows(),
                  part.volumes().stream()
                      .map(
                          volume ->
                              volume.folder().equals(table.folder())
                                  ? volume.name()
                                  : "../" + volume.path())
                      .collect(Collectors.joining(" "))));
    }
    return Optional.of(out.toString());
  }

  @Override
  public void verify(Path folder) throws IOException {
    Found found = find(folder);
    for (Part part : found.parts) {
      for (VolumeFile volume : part.volumes()) {
        found.home.open(found.table, part.key(), volume);
        new VolumeProvider().verify(found.home.path().resolve(volume.path()));
      }
    }
  }

  private record Found(Home home, TableDef table, long version, List<Part> parts) {}

  private static Found find(Path given) throws IOException {
    if (Files.exists(given.resolve(Home.CATALOG))) {
      throw new QuireException(
          given
              + " is a database; read the folder of one of its tables: "
              + Names.list(
                  new Home(new Disk(), given)
                      .catalog().tables().stream().map(TableDef::folder).toList()));
    }
    // A table's folder may be a link out of its database, or be reached through a link into it.
    for (Path folder : List.of(given.toAbsolutePath().normalize(), given.toRealPath())) {
      if (Files.exists(folder.resolveSibling(Home.CATALOG))) {
        Home home = new Home(new Disk(), requireNonNull(folder.getParent()));
        Catalog catalog = home.catalog();
        TableDef table = catalog.tableIn(String.valueOf(folder.getFileName()), catalog.version());
        return new Found(home, table, catalog.version(), catalog.partsIn(table, catalog.version()));
      }
    }
    throw new QuireException(
        given
            + " is a table of a database, and needs the "
            + Home.CATALOG
            + " of the folder above it");
  }
}
