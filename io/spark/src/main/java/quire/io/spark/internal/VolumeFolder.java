package quire.io.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Parallel;
import quire.io.internal.FileSets;
import quire.io.internal.folder.HiveNames;
import quire.io.internal.folder.KeyColumn;
import quire.io.internal.volume.ShardFolder;

/**
 * The volumes in a folder or a glob, and in the folders below that are named {@code key=value}.
 *
 * @param base the folder below which names are keys
 */
record VolumeFolder(Path base, List<Path> files) {
  /** Lists a folder, or throws if that would leave out something that may hold rows. */
  static VolumeFolder of(Disks disks, Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    list(disks, folder, files);
    return sorted(folder, files);
  }

  /** Lists the files that match a glob, and those of the folders that do. */
  static VolumeFolder ofGlob(Disks disks, Path glob) throws IOException {
    FileStatus[] matches = disks.of(glob).globStatus(glob);
    if (matches == null || matches.length == 0) {
      throw new QuireException("There is no file " + glob);
    }
    List<Path> files = new ArrayList<>();
    for (FileStatus match : matches) {
      if (match.isFile()) {
        files.add(match.getPath());
      } else if (isKey(match) || !FileSets.isHidden(match.getPath().getName())) {
        list(disks, match.getPath(), files);
      }
    }
    Path base = glob;
    while (base.toUri().getPath().matches("(?s).*[*?\\[{].*")) {
      base = base.getParent();
    }
    return sorted(base, files);
  }

  private static VolumeFolder sorted(Path base, List<Path> files) {
    return new VolumeFolder(
        base,
        files.stream().filter(file -> !file.getName().matches("(?s)[._].*")).sorted().toList());
  }

  private static void list(Disks disks, Path folder, List<Path> files) throws IOException {
    List<String> others = new ArrayList<>();
    int before = files.size();
    for (FileStatus entry : disks.of(folder).listStatus(folder)) {
      String name = entry.getPath().getName();
      if (entry.isFile() && name.toLowerCase(Locale.ROOT).endsWith(".isam")) {
        files.add(entry.getPath());
      } else if (isKey(entry)) {
        list(disks, entry.getPath(), files);
      } else if (name.equals(ShardFolder.MANIFEST)
          || (!FileSets.isHidden(name) && !FileSets.isCompanion(name))) {
        others.add(name);
      }
    }
    if (!others.isEmpty()) {
      throw new QuireException(
          files.size() == before
              ? "There are no volumes (.isam) in %s itself, but %s"
                  .formatted(folder, Names.list(others))
              : "%s also holds %s, which would be left out; choose volumes with a glob"
                  .formatted(folder, Names.list(others)));
    }
  }

  private static boolean isKey(FileStatus entry) {
    String name = entry.getPath().getName();
    return entry.isDirectory() && name.indexOf('=') > 0 && !name.startsWith(".");
  }

  /** Returns the keys in the path of one of the files, with their texts. */
  Map<String, @Nullable String> keys(Path file) {
    List<String> names = List.of(file.toUri().getPath().substring(1).split("/"));
    return HiveNames.keys(
        names.subList(Math.min(base.depth(), names.size() - 1), names.size()), file);
  }

  /** Opens the volumes, which must have the same columns. A key has the type that they give it. */
  Listing listing(Disks disks) {
    if (files.isEmpty()) {
      throw new QuireException("There are no volumes (.isam) in " + base + " itself");
    }
    List<Map<String, @Nullable String>> paths = files.stream().map(this::keys).toList();
    Set<String> names = new LinkedHashSet<>();
    paths.forEach(path -> names.addAll(path.keySet()));
    List<Head> heads =
        Parallel.map("opening", files.size(), i -> Head.of(disks, files.get(i), names));

    Listing plain = Listing.of(heads.stream().map(head -> List.of(head)).toList());
    List<Field> fields = new ArrayList<>(plain.schema().fields());
    List<KeyColumn> keys = new ArrayList<>();
    for (String name : names) {
      List<@Nullable String> texts = new ArrayList<>();
      paths.forEach(path -> texts.add(path.get(name)));
      if (plain.schema().contains(name)) {
        KeyColumn.of(plain.schema().field(name), texts)
            .filter(key -> agrees(key, heads))
            .ifPresent(keys::add);
      } else {
        keys.add(KeyColumn.inferred(name, texts));
        fields.add(keys.get(keys.size() - 1).field());
      }
    }
    return Listing.keyed(
        Schema.of(fields),
        plain.stretches(),
        keys.stream()
            .map(
                key ->
                    Column.of(
                        key.field(), Series.of(heads.size(), i -> key.values().get(i).value())))
            .toList());
  }

  private static boolean agrees(KeyColumn key, List<Head> heads) {
    return IntStream.range(0, heads.size())
        .allMatch(
            i ->
                heads.get(i).ends().getOrDefault(key.field().name(), List.of()).stream()
                    .allMatch(end -> Objects.equals(end, key.values().get(i).value())));
  }
}
