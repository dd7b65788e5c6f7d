package quire.io.internal.volume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import quire.core.QuireException;
import quire.io.Format;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.internal.FormatProvider;

/** Offers volumes and folders of shards by their names, and to the command line. */
public final class VolumeProvider implements FormatProvider {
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
    return Map.of(
        "block-rows", "rows in each block of a volume",
        "bloom", "columns that get bloom filters, separated by commas",
        "shard-rows", "write a folder of volumes with this many rows each",
        "shard-columns", "write a folder of volumes with this many columns each");
  }

  @Override
  public Format format(Map<String, String> options) {
    Volume volume = Volume.format();
    if (options.containsKey("block-rows")) {
      volume = volume.blockRows(number(options, "block-rows"));
    }
    if (options.containsKey("bloom")) {
      volume = volume.bloomFilters(options.get("bloom").split(",", -1));
    }
    return options.containsKey("shard-rows") || options.containsKey("shard-columns")
        ? Shards.format()
            .volumes(volume)
            .rows(number(options, "shard-rows"))
            .columns(number(options, "shard-columns"))
        : volume;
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

  private static int number(Map<String, String> options, String name) {
    String text = options.get(name);
    try {
      return text == null ? Integer.MAX_VALUE : Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new QuireException("--" + name + " must be a whole number, not '" + text + "'", e);
    }
  }
}
