package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import quire.core.internal.store.Region;
import quire.io.db.internal.Disk;
import quire.io.internal.volume.VolumeReader;

/**
 * A file system that knows what has been synced, and can fail any one operation. A file's bytes are
 * durable once it is synced, and its name once its folder is.
 */
final class MemoryDisk extends Disk {
  static final Path ROOT = Path.of("/memory").toAbsolutePath();

  enum Fault {
    /** The operation fails, and has no effect. */
    ERROR,
    /** The operation has its effect, and then reports a failure. */
    LATE_ERROR,
    /** From this operation on, writes stop halfway and nothing else that needs space works. */
    FULL,
    /** Neither this operation nor any later one happens. */
    CRASH
  }

  /** Ends a simulated process. */
  static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  private static final class Node {
    final boolean folder;
    final Map<String, Node> names = new TreeMap<>();
    final Map<String, Node> durableNames = new TreeMap<>();
    final List<Consumer<Map<String, Node>>> unsynced = new ArrayList<>();
    byte[] bytes = {};
    byte[] durableBytes = {};

    Node(boolean folder) {
      this.folder = folder;
    }

    void change(Consumer<Map<String, Node>> change) {
      change.accept(names);
      unsynced.add(change);
    }

    Node survivor(BooleanSupplier kept) {
      Node copy = new Node(folder);
      copy.bytes = kept.getAsBoolean() ? bytes : durableBytes;
      copy.durableBytes = copy.bytes;
      copy.names.putAll(durableNames);
      unsynced.stream()
          .filter(change -> kept.getAsBoolean())
          .forEach(change -> change.accept(copy.names));
      copy.names.replaceAll((name, node) -> node.survivor(kept));
      copy.durableNames.putAll(copy.names);
      return copy;
    }
  }

  private interface Operation<T> {
    T run() throws IOException;
  }

  private Node root = new Node(true);
  private Fault fault = Fault.ERROR;
  private int failAt = Integer.MAX_VALUE;
  private int operations;
  private boolean locked;

  /** Counts operations from 0 again, and fails the one with this number. */
  void fail(Fault kind, int operation) {
    fault = kind;
    failAt = operation;
    operations = 0;
  }

  /** Ends the fault, as a new process would find it: with nothing lost, and nothing more synced. */
  void recover() {
    failAt = Integer.MAX_VALUE;
    locked = false;
  }

  int operations() {
    return operations;
  }

  /** Returns the disk after a power cut, with those unsynced changes that {@code kept} chooses. */
  MemoryDisk afterPowerCut(BooleanSupplier kept) {
    MemoryDisk after = new MemoryDisk();
    after.root = root.survivor(kept);
    return after;
  }

  /** Returns a value that is equal for two disks with the very same files. */
  Object content() {
    return content(root);
  }

  private static Object content(Node node) {
    Map<String, Object> inner = new TreeMap<>();
    node.names.forEach((name, child) -> inner.put(name, content(child)));
    return node.folder ? inner : ByteBuffer.wrap(node.bytes);
  }

  private synchronized <T> T run(boolean needsSpace, Operation<T> operation) throws IOException {
    int number = operations++;
    if (number >= failAt && fault == Fault.CRASH) {
      throw new Crash();
    }
    if (number >= failAt && fault == Fault.FULL && needsSpace) {
      throw new IOException("No space left on device");
    }
    if (number == failAt && fault != Fault.FULL) {
      if (fault == Fault.LATE_ERROR) {
        operation.run();
      }
      throw new IOException("Input/output error");
    }
    return operation.run();
  }

  private Node find(Path path) {
    if (ROOT.startsWith(path)) {
      return root;
    }
    Node folder = find(path.getParent());
    return folder == null ? null : folder.names.get(name(path));
  }

  private Node get(Path path) throws IOException {
    Node node = find(path);
    if (node == null) {
      throw new NoSuchFileException(path.toString());
    }
    return node;
  }

  private Node add(Path path, boolean folder) throws IOException {
    if (find(path) != null) {
      throw new FileAlreadyExistsException(path.toString());
    }
    Node node = new Node(folder);
    get(path.getParent()).change(names -> names.put(name(path), node));
    return node;
  }

  private static String name(Path path) {
    return path.getFileName().toString();
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return run(false, () -> find(path) != null);
  }

  @Override
  public boolean isFolder(Path path) throws IOException {
    return run(false, () -> find(path) != null && get(path).folder);
  }

  @Override
  public List<String> list(Path folder) throws IOException {
    return run(false, () -> List.copyOf(get(folder).names.keySet()));
  }

  @Override
  public byte[] read(Path file) throws IOException {
    return run(false, () -> get(file).bytes);
  }

  @Override
  public VolumeReader open(Path file) throws IOException {
    return VolumeReader.open(Region.wrap(file.toString(), ByteBuffer.wrap(read(file))));
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    run(true, () -> find(folder) == null ? add(folder, true) : null);
  }

  @Override
  public void write(Path file, Content content) throws IOException {
    Node node = run(true, () -> add(file, false));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    content.writeTo(out);
    node.bytes = Arrays.copyOf(out.toByteArray(), out.size() / 2);
    run(true, () -> node.bytes = out.toByteArray());
  }

  @Override
  public void sync(Path path) throws IOException {
    run(
        true,
        () -> {
          Node node = get(path);
          node.durableBytes = node.bytes;
          node.unsynced.forEach(change -> change.accept(node.durableNames));
          node.unsynced.clear();
          return node;
        });
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    assertThat(from.getParent()).isEqualTo(to.getParent());
    run(
        true,
        () -> {
          Node node = get(from);
          get(from.getParent())
              .change(
                  names -> {
                    names.remove(name(from));
                    names.put(name(to), node);
                  });
          return node;
        });
  }

  @Override
  public void delete(Path file) throws IOException {
    run(
        false,
        () -> {
          get(file.getParent()).change(names -> names.remove(name(file)));
          return file;
        });
  }

  @Override
  public Optional<Closeable> lock(Path file) throws IOException {
    if (run(false, () -> locked)) {
      return Optional.empty();
    }
    locked = true;
    return Optional.of(() -> locked = false);
  }
}
