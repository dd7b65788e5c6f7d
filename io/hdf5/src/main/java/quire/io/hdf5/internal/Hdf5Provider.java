package quire.io.hdf5.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.Format;
import quire.io.hdf5.Hdf5;
import quire.io.internal.FormatProvider;

/** Offers HDF5 by its extensions, and to the command line. */
public final class Hdf5Provider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".h5", ".hdf5", ".hdf");
  }

  @Override
  public Map<String, String> options() {
    return new TreeMap<>(
        Map.of(
            "dataset", "The dataset or pandas key in an HDF5 file.",
            "follow-external-links", "Open the other files that HDF5 links name (true or false).",
            "append", "Add the rows to an HDF5 dataset that Quire wrote (true or false)."));
  }

  @Override
  public Format format(Map<String, String> options) {
    String dataset = options.get("dataset");
    Hdf5 format = dataset == null ? Hdf5.format() : Hdf5.dataset(dataset);
    format = isSet(options, "follow-external-links") ? format.followExternalLinks() : format;
    return isSet(options, "append") ? format.append() : format;
  }

  @Override
  public Optional<Cursor> list(Path file) {
    return Optional.of(Hdf5.objects(file));
  }

  private static boolean isSet(Map<String, String> options, String name) {
    String value = options.getOrDefault(name, "false");
    if (!value.matches("true|false|")) {
      throw new QuireException("--" + name + " is true or false, not '" + value + "'");
    }
    return !value.equals("false");
  }
}
