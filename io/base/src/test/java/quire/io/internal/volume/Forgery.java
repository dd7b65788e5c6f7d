package quire.io.internal.volume;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import quire.core.QuireException;
import quire.core.internal.vector.Table;

/** Repairs the checksums of an altered volume, so that what lies behind them is put to the test. */
final class Forgery {
  private final byte[] bytes;
  private final ByteBuffer file;

  private Forgery(byte[] bytes) {
    this.bytes = bytes;
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns a copy in which every checksum that can still be found is right. */
  static byte[] reseal(byte[] altered) {
    Forgery forgery = new Forgery(altered.clone());
    try {
      forgery.resealRoot();
      forgery.resealColumns();
      forgery.resealRoot();
      return forgery.bytes;
    } catch (IndexOutOfBoundsException e) {
      return forgery.bytes;
    }
  }

  private void resealRoot() {
    int end = bytes.length - 16;
    file.putInt(end + 8, checksum(file.getLong(end), end - file.getLong(end)));
  }

  private void resealColumns() {
    int at = (int) file.getLong(bytes.length - 16);
    while (file.getInt(at) != 3) {
      at += 8 + ((file.getInt(at + 4) & 0xFFFFFF) + 7) / 8 * 8;
    }
    for (int place = at + 8; place < at + 8 + file.getInt(at + 4); place += 48) {
      int index = (int) file.getLong(place);
      int step = 40 + 2 * (file.getInt(place + 20) & 0xFF);
      long length = Math.min(file.getLong(place + 8), bytes.length - (long) index - 20);
      for (int entry = 0; entry < length; entry += step) {
        resealSpan(index + entry);
      }
      resealSpan(place);
      resealSpan(place + 24);
    }
  }

  private void resealSpan(int at) {
    file.putInt(at + 16, checksum(file.getLong(at), file.getLong(at + 8)));
  }

  private int checksum(long offset, long length) {
    CRC32C checksum = new CRC32C();
    if (offset >= 0 && length >= 0 && length <= bytes.length - offset) {
      checksum.update(bytes, (int) offset, (int) length);
    }
    return (int) checksum.getValue();
  }

  /** Uses a volume in every way. Anything but a {@link QuireException} that names it is a fault. */
  static void exercise(byte[] bytes) {
    tolerate(
        () -> {
          VolumeReader volume = Samples.open(bytes);
          Table table = volume.table();
          tolerate(() -> VolumeReport.of(volume));
          for (int i = 0; i < table.schema().size(); i++) {
            Table column = table.selectAt(i);
            tolerate(() -> Samples.cells(column.head(1000)));
            tolerate(() -> Samples.cells(column.reverse().head(100)));
          }
          // A few bytes can rightly hold a great many constant rows.
          if ((long) table.size() * table.schema().size() < 100_000) {
            VolumeCheck.verify(volume);
          }
        });
  }

  private static void tolerate(Runnable use) {
    try {
      use.run();
    } catch (QuireException e) {
      if (!e.getMessage().contains("sample.isam")) {
        throw e;
      }
    }
  }
}
