package quire.io.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;
import quire.core.QuireException;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.ShardFolder;
import quire.io.internal.volume.ShardFolder.Shard;

/**
 * The driver's side of a write. Tasks write to a hidden folder, and the volumes of the one attempt
 * that Spark accepts for each go into the manifest of a folder of shards. One rename, of that
 * manifest or of a whole new folder, makes them visible. With keys, {@link PartitionCommit} places
 * them.
 */
final class ShardCommit implements Write, BatchWrite {
  private static final String LOCK = "_shards.lock";

  private final Disks disks;
  private final Path target;
  private final SaveMode mode;
  private final StructType columns;
  private final Destination save;
  private final String job = UUID.randomUUID().toString().substring(0, 13);
  private final Path staging;

  ShardCommit(Disks disks, Destination save) throws IOException {
    this.disks = disks;
    this.save = save;
    target = save.target();
    mode = save.mode();
    columns = save.columns();
    staging = new Path(isShards(disks, target) ? target : target.getParent(), ".tmp" + job);
  }

  static boolean isShards(Disks disks, Path folder) throws IOException {
    return disks.exists(new Path(folder, ShardFolder.MANIFEST));
  }

  @Override
  public BatchWrite toBatch() {
    return this;
  }

  @Override
  public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo tasks) {
    if (save.keys().isEmpty()) {
      requireRoom(tasks.numPartitions());
    }
    return new ShardWriter.Factory(disks, staging, job, save);
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {
    List<ShardWriter.Staged> staged =
        Stream.of(messages)
            .flatMap(message -> ((ShardWriter.Written) message).files().stream())
            .toList();
    List<LoadedVolume> files = staged.stream().map(ShardWriter.Staged::file).toList();
    try {
      if (!save.keys().isEmpty()) {
        new PartitionCommit(disks, save, staging).publish(staged);
      } else if (!isShards(disks, target)) {
        Path whole = new Path(staging, "whole");
        disks.of(whole).mkdirs(whole);
        publish(whole, List.of(), files);
        disks.rename(whole, target);
        disks.sync(target.getParent());
      } else if (mode == SaveMode.Append || mode == SaveMode.Overwrite) {
        change(files);
      } else if (mode == SaveMode.ErrorIfExists) {
        throw new QuireException("Cannot write " + target + ": another job has made it meanwhile");
      }
    } catch (IOException e) {
      throw FileErrors.of("write", target, e);
    } finally {
      disks.discard(staging);
    }
  }

  @Override
  public void abort(WriterCommitMessage[] messages) {
    disks.discard(staging);
  }

  private void change(List<LoadedVolume> files) throws IOException {
    Path lock = new Path(target, LOCK);
    disks.lock(lock);
    try {
      List<Shard> old = Listing.manifest(disks, target);
      if (mode == SaveMode.Overwrite) {
        publish(target, List.of(), files);
        old.forEach(shard -> disks.discard(new Path(target, shard.file())));
      } else if (Listing.schemaOf(disks, target, old).equals(SparkTypes.schema(columns))) {
        publish(target, old, files);
      } else {
        throw new QuireException(
            "Cannot append to " + target + ": another job has changed its columns");
      }
    } finally {
      disks.discard(lock);
    }
  }

  /**
   * Moves volumes into a folder, and replaces its manifest with one that lists them after others.
   */
  private void publish(Path folder, List<Shard> kept, List<LoadedVolume> files) throws IOException {
    requireRoom(kept.size() + files.size());
    List<Shard> shards = new ArrayList<>(kept);
    int part = kept.stream().mapToInt(Shard::part).max().orElse(-1);
    for (LoadedVolume file : files) {
      disks.rename(file.path(), new Path(folder, file.path().getName()));
      shards.add(new Shard(++part, file.path().getName(), file.digest()));
    }
    if (shards.isEmpty()) {
      String name = "empty-" + job + ".isam";
      Table none = Columns.copyOfRows(SparkTypes.schema(columns), List.of());
      shards.add(new Shard(0, name, disks.write(none, new Path(folder, name))));
    }
    Path manifest = new Path(staging, ShardFolder.MANIFEST);
    disks.write(ShardFolder.listing(shards), manifest);
    disks.sync(folder);
    disks.rename(manifest, new Path(folder, ShardFolder.MANIFEST));
    disks.sync(folder);
  }

  private void requireRoom(int shards) {
    if (shards > ShardFolder.MOST_SHARDS) {
      throw new QuireException(
          "Cannot write %s as %d shards: a folder holds at most %d, so coalesce the rows"
              .formatted(target, shards, ShardFolder.MOST_SHARDS));
    }
  }
}
