package quire.io.hdf5.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.Cursor;
import quire.io.Format;
import quire.io.hdf5.Hdf5;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers HDF5 by its extensions, and to the command line. */
public final class Hdf5Provider implements FormatProvider {
  // The dataset comes first, since it makes the format anew.
  private static final OptionTable<Hdf5> OPTIONS =
      new OptionTable<Hdf5>()
          .add(
              "dataset",
              "The dataset or pandas key in an HDF5 file.",
              (format, text) -> Hdf5.dataset(text))
          .add(
              "append",
              "Add the rows to an HDF5 dataset that Quire wrote (true or false).",
              (format, text) -> OptionTable.flag(text) ? format.append() : format)
          .add(
              "follow-external-links",
              "Open the other files that HDF5 links name (true or false).",
              (format, text) -> OptionTable.flag(text) ? format.followExternalLinks() : format);

  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".h5", ".hdf5", ".hdf");
  }

  @Override
  public Map<String, String> options() {
    return OPTIONS.help();
  }

  @Override
  public Format format(Map<String, String> options) {
    return OPTIONS.apply(Hdf5.format(), options);
  }

  @Override
  public Optional<Cursor> list(Path file) {
    return Optional.of(Hdf5.objects(file));
  }
}
