package quire.io.hdf5.internal.save;

import static java.util.Objects.requireNonNull;

import io.jhdf.Superblock;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Hdf5File;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.HeaderMessage;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.read.Strand;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;

/**
 * Saves a table as a dataset.
 *
 * @param append whether a dataset that exists gets the rows, and is not replaced
 * @param widths the widths that were given for columns of text
 */
public record Save(Table table, String path, boolean append, Map<String, Integer> widths) {
  private static final int LEAST_CHUNK = 1 << 16;
  private static final int MOST_CHUNK = 1 << 20;
  // A process may lock a file only once, so its threads take turns first.
  private static final Object TURN = new Object();

  /** Writes a new file that holds just this dataset. */
  public void create(Path file) throws IOException {
    Superblock.SuperblockV2V3 superblock = new Superblock.SuperblockV2V3();
    int root = Math.toIntExact(superblock.getRootGroupObjectHeaderAddress());
    byte[] header = HeaderWriter.of(MessageWriter.group());
    int size = root + header.length;
    Files.write(
        file, ByteBuffer.allocate(size).put(superblock.toBuffer(size)).put(root, header).array());
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      edit(Hdf5File.open(file), out);
    }
  }

  /** Saves into a file and keeps the rest of it. What is there and is not HDF5 is replaced. */
  public void into(Path file) {
    synchronized (TURN) {
      try {
        if (!(Files.notExists(file, LinkOption.NOFOLLOW_LINKS) && tryCreate(file))
            && !(Files.isRegularFile(file) && tryEdit(file))) {
          AtomicFile.write(file, this::create);
        }
      } catch (IOException | UncheckedIOException e) {
        throw FileErrors.of("write", file, e);
      }
    }
  }

  /** Creates a file, unless another process does so first. */
  private boolean tryCreate(Path file) throws IOException {
    Path ready = file.toAbsolutePath().resolveSibling(".new" + UUID.randomUUID());
    try {
      Path folder = requireNonNull(ready.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      create(ready);
      Files.move(ready, file);
      AtomicFile.sync(folder);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      Files.deleteIfExists(ready);
    }
  }

  /** Changes a file, unless it is not HDF5. */
  private boolean tryEdit(Path file) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.getChannel().lock();
      // Mapped through this handle, since closing any other would release the lock.
      Optional<Hdf5File> opened = Hdf5File.of(file, Region.map(file.toString(), out.getChannel()));
      if (opened.isPresent()) {
        edit(opened.get(), out);
      } else if (append && out.length() > 0) {
        throw new QuireException("Cannot append to " + file + ": it is not an HDF5 file");
      }
      return opened.isPresent();
    }
  }

  private void edit(Hdf5File file, RandomAccessFile out) throws IOException {
    List<String> steps = Hdf5Object.steps(path);
    if (steps.isEmpty() || path.contains("\0")) {
      throw new QuireException(
          "'" + path + "' is not a name for a dataset; give one such as /data");
    }
    Hdf5Object group = file.root();
    int depth = 0;
    Optional<Hdf5Object> found = group.find(steps.get(0), false);
    while (found.isPresent() && depth < steps.size() - 1) {
      group = found.get();
      if (!group.isGroup()) {
        throw group.error("is not a group, so it cannot hold " + path);
      }
      found = group.find(steps.get(++depth), false);
    }
    Optional<Dataset> old = found.map(Dataset::of);
    try (Edit edit = new Edit(file, out)) {
      if (append && old.isPresent()) {
        if (!extend(edit, old.get())) {
          return;
        }
      } else {
        long address = dataset(edit, file);
        for (int i = steps.size() - 1; i > depth; i--) {
          address = GroupWriter.create(edit, steps.get(i), address);
        }
        GroupWriter.link(edit, group, steps.get(depth), address);
      }
      edit.commit();
    }
  }

  /** Writes a new dataset, and returns its address. */
  private long dataset(Edit edit, Hdf5File file) {
    int[] fitted = RowEncoder.widths(table, widths);
    RowFormat format = RowFormat.of(table.schema(), column -> fitted[column]);
    HeaderMessage rest = HeaderWriter.continued(edit, MessageWriter.describe(format));
    long chunkBytes =
        Math.max(LEAST_CHUNK, Math.min(MOST_CHUNK, (long) table.size() * format.size()));
    List<HeaderMessage> messages =
        new ArrayList<>(
            rows(
                edit,
                file.root(),
                table,
                format,
                0,
                Bytes.UNDEFINED,
                (int) Math.max(1, chunkBytes / format.size())));
    messages.add(rest);
    return edit.put(HeaderWriter.of(messages));
  }

  /** Appends the rows to a dataset, and returns whether there were any. */
  private boolean extend(Edit edit, Dataset dataset) {
    Hdf5Object node = dataset.node();
    Optional<RowFormat> format = RowFormat.of(dataset);
    if (format.isEmpty()
        || node.header().has(HeaderMessage.FILTERS)
        || dataset.space().limits()[0] != Bytes.UNDEFINED
        || !(node.parse(() -> node.parsed(HeaderMessage.LAYOUT, Object.class)).orElseThrow()
            instanceof ChunkedDataLayoutMessage layout)) {
      throw node.error(
          "was not written by Quire, or has been repacked, so rows cannot be appended to it");
    }
    Table matched = matched(node, format.get().schema());
    if (matched.isEmpty()) {
      return false;
    }
    List<HeaderMessage> messages =
        rows(
            edit,
            node,
            matched,
            format.get(),
            dataset.space().length(0),
            layout.getBTreeAddress(),
            layout.getChunkDimensions()[0]);
    HeaderWriter.rewrite(
        edit,
        node,
        message ->
            message.type() == HeaderMessage.DATASPACE || message.type() == HeaderMessage.LAYOUT,
        messages);
    return true;
  }

  /** Returns the table with its columns in a dataset's order and types, which may only be wider. */
  private Table matched(Hdf5Object node, Schema stored) {
    boolean fits =
        stored.size() == table.schema().size()
            && stored.stream()
                .allMatch(
                    field ->
                        table.schema().contains(field.name())
                            && Types.widen(table.schema().field(field.name()).type(), field.type())
                                .equals(Optional.of(field.type())));
    if (!fits) {
      throw node.error(
          "has the columns %s, so rows of %s cannot be appended to it"
              .formatted(Names.list(stored.fields()), Names.list(table.schema().fields())));
    }
    List<Strand> strands =
        stored.names().stream()
            .map(name -> Strand.of(table.schema().field(name), table.vector(name)))
            .toList();
    return new Hdf5Table(node, table.size(), strands).table(0, table.size(), stored, false);
  }

  /** Writes rows after those that a dataset has, and returns its new shape and layout. */
  private static List<HeaderMessage> rows(
      Edit edit,
      Hdf5Object node,
      Table rows,
      RowFormat format,
      long oldRows,
      long oldRoot,
      int chunkRows) {
    int chunkBytes = Math.multiplyExact(chunkRows, format.size());
    ChunkTree tree = node.parse(() -> new ChunkTree(node.file(), oldRoot, chunkRows, chunkBytes));
    RowEncoder encoder = new RowEncoder(rows, format, oldRows);
    int used = (int) (oldRows % chunkRows);
    long firstRow = oldRows - used;
    long start = edit.end();
    int done = 0;
    OptionalLong partial = tree.lastChunk(firstRow);
    if (partial.isPresent()) {
      // The rest of the last chunk lies past the dataset's end, where no reader looks.
      done = Math.min(rows.size(), chunkRows - used);
      edit.patch(
          partial.getAsLong() + (long) used * format.size(), encoder.encode(new Scan(), 0, done));
      firstRow += chunkRows;
    } else {
      edit.put(new byte[used * format.size()]);
    }
    encoder.stream(done, edit::put);
    edit.put(new byte[Math.floorMod(start - edit.end(), chunkBytes)]);
    long chunks = (edit.end() - start) / chunkBytes;
    long root = chunks == 0 ? oldRoot : tree.add(edit, firstRow, start, chunks);
    return List.of(
        MessageWriter.space(oldRows + rows.size()),
        MessageWriter.layout(root, chunkRows, format.size()));
  }
}
