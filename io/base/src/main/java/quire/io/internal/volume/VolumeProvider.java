package quire.io.internal.volume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import quire.io.Format;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;

/** Offers volumes and folders of shards by their names, and to the command line. */
public final class VolumeProvider implements FormatProvider {
  private static final OptionTable<Volume> OPTIONS =
      new OptionTable<Volume>()
          .add(
              "block-rows",
              "rows in each block of a volume",
              (format, text) -> format.blockRows(OptionTable.number("--block-rows", text)))
          .add(
              "bloom",
              "columns that get bloom filters, separated by commas",
              (format, text) -> format.bloomFilters(text.split(",", -1)))
          .add(
              "rtree",
              "columns that get an R-tree, separated by commas",
              (format, text) -> format.rtree(text.split(",", -1)));
  private static final OptionTable<Shards> SHARDING =
      new OptionTable<Shards>()
          .add(
              "shard-rows",
              "write a folder of volumes with this many rows each",
              (format, text) -> format.rows(OptionTable.number("--shard-rows", text)))
          .add(
              "shard-columns",
              "write a folder of volumes with this many columns each",
              (format, text) -> format.columns(OptionTable.number("--shard-columns", text)));

  @Override
  public boolean storesTypes() {
    return true;
  }

  @Override
  public List<String> extensions() {
    return List.of(".isam");
  }

  @Override
  public boolean readsFolder(Path folder) {
    return ShardFolder.isOne(folder);
  }

  @Override
  public Map<String, String> options() {
    Map<String, String> help = new LinkedHashMap<>(OPTIONS.help());
    help.putAll(SHARDING.help());
    return help;
  }

  @Override
  public Format format(Map<String, String> options) {
    Volume volume = OPTIONS.apply(Volume.format(), options);
    return SHARDING.others(options).equals(options)
        ? volume
        : SHARDING.apply(Shards.format().volumes(volume), options);
  }

  @Override
  public Optional<String> meta(Path file) throws IOException {
    StringJoiner text = new StringJoiner("\n\n");
    for (Path volume : volumes(file)) {
      String heading = volume.equals(file) ? "" : "shard    " + volume.getFileName() + "\n";
      text.add(heading + VolumeReport.of(VolumeReader.open(volume)));
    }
    return Optional.of(text.toString());
  }

  @Override
  public void verify(Path file) throws IOException {
    for (Path volume : volumes(file)) {
      VolumeCheck.verify(VolumeReader.open(volume));
    }
  }

  private static List<Path> volumes(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    // Opening the shards together compares each with the manifest.
    ShardFolder.read(path);
    return ShardFolder.files(path);
  }
}
