package quire.io.hdf5.internal.file;

import io.airlift.compress.MalformedInputException;
import io.jhdf.Superblock;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import quire.core.QuireException;
import quire.core.internal.store.Region;
import quire.io.internal.FileErrors;

/** A mapped HDF5 file. Addresses count from its superblock, which may follow a user block. */
public final class Hdf5File {
  /** The bytes that a superblock starts with. */
  private static final long SIGNATURE = 0x0A1A0A0D46444889L;

  private static final int MOST_ATTEMPTS = 100;

  private final Path path;
  private final Region region;
  private final long base;
  private final Superblock superblock;
  private final Set<Long> verified = ConcurrentHashMap.newKeySet();
  private final GlobalHeap heap = new GlobalHeap(this);

  private Hdf5File(Path path, Region region, long base, Superblock superblock) {
    this.path = path;
    this.region = region;
    this.base = base;
    this.superblock = superblock;
  }

  /** Opens a file, and refuses one that is not HDF5 or is shorter than it says. */
  public static Hdf5File open(Path path) {
    return read(path, file -> file);
  }

  /**
   * Opens a file and reads its headers. If a save ends meanwhile, they may lead past what was
   * mapped, so this starts again.
   */
  public static <T> T read(Path path, Function<Hdf5File, T> headers) {
    FileErrors.requireExists(path);
    try {
      for (int attempt = 1; ; attempt++) {
        Region region = Region.mapShared(path);
        try {
          Hdf5File file =
              of(path, region)
                  .orElseThrow(
                      () ->
                          new QuireException(
                              path + " is not an HDF5 file: it has no HDF5 signature"));
          T result = headers.apply(file);
          open(path, region, file.base); // Fails if the end of the file has moved.
          return result;
        } catch (QuireException e) {
          if (attempt == MOST_ATTEMPTS || Files.size(path) == region.size()) {
            throw e;
          }
        }
      }
    } catch (IOException e) {
      throw FileErrors.of("read", path, e);
    }
  }

  /** Opens the bytes of a file if they are HDF5. */
  public static Optional<Hdf5File> of(Path path, Region region) {
    for (long base = 0; base + Long.BYTES <= region.size(); base = Math.max(512, 2 * base)) {
      if (region.getLong(base) == SIGNATURE) {
        return Optional.of(open(path, region, base));
      }
    }
    return Optional.empty();
  }

  private static Hdf5File open(Path path, Region region, long base) {
    int length = (int) Math.min(256, region.size() - base);
    Superblock superblock;
    try {
      superblock = Superblock.readSuperblock(region.view(base, length).limit(length));
    } catch (RuntimeException e) {
      throw new QuireException(path + " is damaged or truncated: its superblock is unreadable", e);
    }
    long end = superblock.getEndOfFileAddress() - superblock.getBaseAddressByte() + base;
    if (end > region.size() || end <= base) {
      throw new QuireException(
          "%s is truncated: it has %s bytes, and its superblock says %s"
              .formatted(path, region.size(), end));
    }
    return new Hdf5File(path, region, base, superblock);
  }

  public Path path() {
    return path;
  }

  public Region region() {
    return region;
  }

  /** Returns the offset in the file of address 0. */
  public long base() {
    return base;
  }

  public Superblock superblock() {
    return superblock;
  }

  public GlobalHeap heap() {
    return heap;
  }

  public int addressSize() {
    return superblock.getSizeOfOffsets();
  }

  public int lengthSize() {
    return superblock.getSizeOfLengths();
  }

  /** Returns the root group. */
  public Hdf5Object root() {
    return parse(
        "/",
        () -> {
          if (superblock instanceof Superblock.SuperblockV0V1 old) {
            return new Hdf5Object(
                this, "/", from(old.getRootGroupSymbolTableAddress()).skip(lengthSize()).address());
          }
          return new Hdf5Object(
              this,
              "/",
              ((Superblock.SuperblockV2V3) superblock).getRootGroupObjectHeaderAddress());
        });
  }

  /** Returns the bytes at an address. */
  public Bytes at(long address, long length) {
    if (address < 0 || length < 0 || length > Integer.MAX_VALUE - 16) {
      throw new IllegalArgumentException("it refers to " + length + " bytes at " + address);
    }
    return wrap(region.view(base + address, (int) length).limit((int) length));
  }

  /** Returns the start of a structure whose length is not known yet. */
  Bytes from(long address) {
    return at(address, Math.max(1, Math.min(256, region.size() - base - address)));
  }

  /** Returns the bytes at an address, once they are known to match the checksum after them. */
  Bytes checked(long address, long length) {
    if (!verified.contains(address)) {
      int stored = (int) at(address + length, 4).number(4);
      if (ChecksumUtils.checksum(at(address, length).rest()) != stored) {
        throw new IllegalArgumentException(
            "the checksum of the structure at " + address + " is wrong");
      }
      verified.add(address);
    }
    return at(address, length);
  }

  Bytes wrap(ByteBuffer buffer) {
    return new Bytes(buffer, addressSize(), lengthSize());
  }

  /**
   * Reads part of an object. What is malformed or unsupported becomes an error that names the
   * object and the file.
   */
  public <T> T parse(String object, Supplier<T> reads) {
    try {
      return region.guard(reads);
    } catch (Unsupported e) {
      throw error(object, String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException
        | BufferUnderflowException
        | NegativeArraySizeException
        | ArithmeticException
        | NoSuchElementException
        | MalformedInputException
        | HdfException e) {
      String detail = Objects.requireNonNullElse(e.getMessage(), "a structure ends too early");
      throw new QuireException(object + " in " + path + " is damaged: " + detail, e);
    } catch (StackOverflowError e) {
      // jHDF follows the nodes of a tree without looking for a circle.
      throw error(object, "is damaged: one of its trees runs in a circle");
    }
  }

  /** Returns the error made of an object's name, this file's, and some more words. */
  public QuireException error(String object, String predicate) {
    return new QuireException(object + " in " + path + " " + predicate);
  }
}
