package quire.io.orc.internal;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/**
 * Hands orc-core a region to read or a stream to write. Hadoop's own file systems would log in, run
 * shell commands and leave checksum files.
 */
final class OneFile {
  private static final org.apache.hadoop.fs.Path NAME = new org.apache.hadoop.fs.Path("data");

  private OneFile() {}

  static Reader read(Region region) {
    return Damage.guard(region, () -> open(region));
  }

  static Writer write(OutputStream out, OrcFile.WriterOptions options) throws IOException {
    FilterFileSystem files =
        new FilterFileSystem() {
          @Override
          public FSDataOutputStream create(
              org.apache.hadoop.fs.Path name,
              FsPermission permission,
              boolean overwrite,
              int buffer,
              short copies,
              long block,
              Progressable progress) {
            return new FSDataOutputStream(out, null);
          }

          @Override
          public short getDefaultReplication(org.apache.hadoop.fs.Path name) {
            return 1;
          }

          @Override
          public Configuration getConf() {
            return options.getConfiguration();
          }
        };
    // The shared memory manager would cut stripes by how many writers happen to be open.
    return OrcFile.createWriter(
        NAME, options.clone().fileSystem(files).memory(new MemoryManagerImpl(Long.MAX_VALUE)));
  }

  private static Reader open(Region region) throws IOException {
    if (!RegionStream.has(region, 0, OrcFile.MAGIC)) {
      throw new Damage(region.size() == 0 ? "it is empty" : "it is not an ORC file");
    }
    Damage.check(region.size() > OrcFile.MAGIC.length(), "it has no ORC footer");
    FilterFileSystem files =
        new FilterFileSystem() {
          @Override
          public FSDataInputStream open(org.apache.hadoop.fs.Path name) {
            return new FSDataInputStream(new Input(new RegionStream(region, 0)));
          }
        };
    Configuration settings = new Configuration(false);
    // Dates are shifted only where a file says that it counts them in the Julian calendar.
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(settings, true);
    try {
      Reader reader =
          OrcFile.createReader(
              NAME,
              OrcFile.readerOptions(settings)
                  .filesystem(files)
                  .maxLength(region.size())
                  .useUTCTimestamp(true)
                  .convertToProlepticGregorian(true));
      if (reader.getFileTail().getFooter().hasEncryption()) {
        throw new Damage("it has encrypted columns, which are not supported");
      }
      return reader;
    } catch (NoClassDefFoundError e) {
      if (!String.valueOf(e.getMessage()).contains("brotli")) {
        throw e;
      }
      throw new Damage("the codec BROTLI needs the dependency com.aayushatharva.brotli4j:brotli4j");
    }
  }

  private static final class Input extends FSInputStream {
    private final RegionStream in;

    Input(RegionStream in) {
      this.in = in;
    }

    @Override
    public void seek(long position) {
      in.seek(position);
    }

    @Override
    public long getPos() {
      return in.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public int read() {
      return in.read();
    }

    @Override
    public int read(byte[] target, int at, int length) {
      return in.read(target, at, length);
    }
  }
}
