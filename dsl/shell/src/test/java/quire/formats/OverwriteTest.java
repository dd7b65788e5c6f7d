package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.BinStream;
import quire.io.BinaryFiles;
import quire.io.FixedWidth;
import quire.io.Formats;

/** A reader whose file changes gives the old rows or an error. */
class OverwriteTest {
  private static final int ROWS = 30_000;

  @TempDir Path folder;

  private static long[] numbers(int seed, int rows) {
    long[] numbers = new Random(seed).longs(rows, 1L << 60, 1L << 61).toArray();
    numbers[0] = 1L << 60;
    numbers[rows - 1] = 1L << 61;
    return numbers;
  }

  private Path write(String name, String kind, long[] numbers) throws IOException {
    Path file = folder.resolve(name + "." + kind);
    Cursor table = Cursor.of(Column.ofLongs("n", numbers));
    if (kind.equals("fixed")) {
      Files.write(file, LongStream.of(numbers).mapToObj(Long::toString).toList());
    } else {
      Formats.write(table, file);
    }
    // A coarse clock must not give the next write the same date.
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    return file;
  }

  private static Cursor open(Path file, String kind) {
    return kind.equals("fixed")
        ? Formats.read(file, FixedWidth.format().next("n", 19, DataType.LONG))
        : Formats.read(file);
  }

  @Test
  void aStreamOfRecordsIsRefusedOnceItsFileIsWrittenOver() throws IOException {
    Path file = write("a", "fixed", numbers(1, ROWS));
    BinStream in = BinaryFiles.open(file.toString()).get(0);
    Files.write(file, Files.readAllBytes(write("b", "fixed", numbers(2, ROWS))));
    assertThatThrownBy(in::readLong).hasMessageContaining("overwritten in place");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "orc", "h5", "isam", "bin", "fixed"})
  void aFileThatIsWrittenOverIsRefused(String kind) throws IOException {
    for (int rows : new int[] {ROWS / 2, ROWS, 2 * ROWS}) {
      Path file = write("a" + rows, kind, numbers(1, ROWS));
      byte[] other = Files.readAllBytes(write("b" + rows, kind, numbers(2, rows)));
      Cursor open = open(file, kind);
      Files.write(file, other);
      assertThatThrownBy(() -> open.column(0).toLongArray())
          .isInstanceOf(QuireException.class)
          .hasMessageContaining(file + " was cut short");
      if (!kind.equals("bin")) {
        assertThat(open(file, kind).column(0).toLongArray()).isEqualTo(numbers(2, rows));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "orc", "h5", "isam", "bin", "fixed"})
  void aFileThatIsReplacedOrDeletedKeepsItsRows(String kind) throws IOException {
    Path file = write("a", kind, numbers(1, ROWS));
    Cursor replaced = open(file, kind);
    Cursor deleted = open(file, kind);
    Files.move(write("b", kind, numbers(2, ROWS)), file, StandardCopyOption.REPLACE_EXISTING);
    assertThat(replaced.column(0).toLongArray()).isEqualTo(numbers(1, ROWS));
    Files.delete(file);
    assertThat(deleted.column(0).toLongArray()).isEqualTo(numbers(1, ROWS));
  }
}
