package quire.io.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.vector.Columns;
import quire.io.db.internal.Home;
import quire.io.spark.internal.ShardWriter.Staged;

/** Publishes the volumes of a write in Hive's layout: a folder for each value of each key. */
final class PartitionCommit {
  private static final String EMPTY = "part-0.isam";

  private final Disks disks;
  private final Destination save;
  private final Path target;
  private final Path staging;

  PartitionCommit(Disks disks, Destination save, Path staging) {
    this.disks = disks;
    this.save = save;
    this.staging = staging;
    target = save.target();
  }

  /** Lists a folder, or throws if it holds anything but partitions of volumes. */
  static VolumeFolder partitions(Disks disks, Path target) throws IOException {
    String refusal =
        "Cannot write " + target + ": it exists, and is not a partitioned folder of volumes";
    try {
      VolumeFolder folder = VolumeFolder.of(disks, target);
      if (disks.of(target).getFileStatus(target).isDirectory()
          && !disks.exists(new Path(target, Home.MARKER))
          && folder.files().stream()
              .noneMatch(file -> folder.keys(file).isEmpty() && !file.getName().equals(EMPTY))) {
        return folder;
      }
    } catch (QuireException e) {
      throw new QuireException(refusal + ". " + e.getMessage(), e);
    }
    throw new QuireException(refusal);
  }

  /** Returns the columns of the volumes in a folder, or throws if it has other keys. */
  static Schema columns(Disks disks, VolumeFolder folder, List<String> keys) {
    for (Path file : folder.files()) {
      List<String> present = List.copyOf(folder.keys(file).keySet());
      if (!present.isEmpty() && !present.equals(keys)) {
        throw new QuireException(
            "Cannot add partitions by %s to %s, which is partitioned by %s"
                .formatted(keys, folder.base(), present));
      }
    }
    return Head.of(disks, folder.files().get(0)).schema();
  }

  void publish(List<Staged> files) throws IOException {
    Path lock = beside("lock");
    disks.of(lock).mkdirs(lock.getParent());
    disks.lock(lock);
    try {
      Path aside = beside("replaced");
      if (disks.exists(aside) && !disks.exists(target)) {
        disks.rename(aside, target);
      }
      if (!disks.holdsAnything(target)) {
        disks.rename(whole(files), target);
      } else if (save.mode() == SaveMode.Overwrite && !save.dynamic()) {
        partitions(disks, target);
        swap(whole(files), aside);
      } else if (save.mode() == SaveMode.Overwrite || save.mode() == SaveMode.Append) {
        add(files, partitions(disks, target));
      } else if (save.mode() == SaveMode.ErrorIfExists) {
        throw new QuireException("Cannot write " + target + ": another job has made it meanwhile");
      }
      disks.sync(target.getParent());
    } finally {
      disks.discard(lock);
    }
  }

  private Path beside(String ending) {
    return new Path(target.getParent(), "." + target.getName() + "." + ending);
  }

  /** Returns a hidden folder that is the whole table. One without rows still has its columns. */
  private Path whole(List<Staged> files) throws IOException {
    Path whole = new Path(staging, "whole");
    if (files.isEmpty()) {
      disks.write(
          Columns.copyOfRows(SparkTypes.schema(save.columns()), List.of()), new Path(whole, EMPTY));
    }
    move(files, whole);
    return whole;
  }

  /**
   * No rename replaces a folder, so the old one steps aside, and comes back if the new one fails.
   */
  private void swap(Path whole, Path aside) throws IOException {
    disks.discard(aside);
    disks.rename(target, aside);
    try {
      disks.rename(whole, target);
    } catch (IOException e) {
      disks.rename(aside, target);
      throw e;
    }
    disks.sync(target.getParent());
    disks.discard(aside);
  }

  private void add(List<Staged> files, VolumeFolder old) throws IOException {
    if (!old.files().isEmpty() && !columns(disks, old, save.keys()).equals(save.stored())) {
      throw new QuireException(
          "Cannot append to " + target + ": another job has changed its columns");
    }
    Set<Path> filled = move(files, target);
    for (Path file : old.files()) {
      boolean replaced = save.mode() == SaveMode.Overwrite && filled.contains(file.getParent());
      if (replaced
          || (!files.isEmpty()
              && old.keys(file).isEmpty()
              && Head.of(disks, file).file().rows() == 0)) {
        disks.delete(file);
      }
    }
  }

  /** Moves all volumes to their folders below a root, or none, and returns those folders. */
  private Set<Path> move(List<Staged> files, Path root) throws IOException {
    Set<Path> folders = new HashSet<>();
    List<Path> moved = new ArrayList<>();
    try {
      for (Staged staged : files) {
        Path folder = new Path(root, staged.folder());
        if (folders.add(folder)) {
          disks.of(folder).mkdirs(folder);
        }
        Path place = new Path(folder, staged.file().path().getName());
        disks.rename(staged.file().path(), place);
        moved.add(place);
      }
      Set<Path> synced = new HashSet<>();
      for (Path folder : folders) {
        for (Path up = folder; up.depth() >= root.depth() && synced.add(up); up = up.getParent()) {
          disks.sync(up);
        }
      }
    } catch (IOException | RuntimeException e) {
      moved.forEach(disks::discard);
      throw e;
    }
    return folders;
  }
}
