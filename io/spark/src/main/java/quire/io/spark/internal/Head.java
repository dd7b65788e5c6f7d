package quire.io.spark.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import quire.core.Column;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.VolumeReader;

/**
 * What the driver learns by opening a volume.
 *
 * @param ends the first and last values of some columns, if it has them and any rows
 */
record Head(
    Schema schema, LoadedVolume file, int blockRows, long bytes, Map<String, List<?>> ends) {
  static Head of(Disks disks, Path path) {
    return of(disks, path, Set.of());
  }

  static Head of(Disks disks, Path path, Set<String> keys) {
    try (Disks.Opened file = disks.open(path)) {
      VolumeReader volume = VolumeReader.open(file.region());
      Table table = volume.table();
      if (table.extent().rowCount() > Integer.MAX_VALUE) {
        throw new QuireException(
            "Spark reads at most %d rows from one volume; write %s as Shards"
                .formatted(Integer.MAX_VALUE, path));
      }
      Map<String, List<?>> ends = new HashMap<>();
      for (String key : keys) {
        if (table.schema().contains(key) && !table.isEmpty()) {
          Column values = table.column(key);
          ends.put(key, Arrays.asList(values.get(0), values.get(table.size() - 1)));
        }
      }
      return new Head(
          table.schema(),
          new LoadedVolume(path, table.size(), Digests.of(table)),
          volume.blockRows(),
          file.region().size(),
          ends);
    } catch (IOException e) {
      throw FileErrors.of("read", path, e);
    }
  }

  /** Returns the columns of volumes that stand side by side. */
  static Schema schemaOf(List<Head> beside) {
    return Schema.of(beside.stream().flatMap(head -> head.schema.stream()).toList());
  }

  /** Returns all rows of volumes that stand side by side. */
  static Stretch stretchOf(List<Head> beside) {
    return new Stretch(
        beside.stream().map(Head::file).toList(),
        beside.get(0).blockRows,
        0,
        beside.get(0).file.rows(),
        beside.stream().mapToLong(Head::bytes).sum(),
        Map.of());
  }
}
