package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.hdf5.Fixtures.python;
import static quire.io.hdf5.Fixtures.read;
import static quire.io.hdf5.Fixtures.rows;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.io.Formats;

class SaveTest {
  private static final Hdf5 DATA = Hdf5.dataset("/data");

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("x.h5");
  }

  /** Returns a column of each type: a value, a null, and the value that stands for null. */
  static Cursor allTypes() {
    return Cursor.of(
        column(DataType.BOOL, true, false),
        column(DataType.BYTE, -128, 0),
        column(DataType.SHORT, 300, 0),
        column(DataType.INT, -70_000, 0),
        column(DataType.LONG, Long.MIN_VALUE, 0),
        column(DataType.FLOAT, 0.5f, Float.NaN),
        column(DataType.DOUBLE, -0.0, Double.NaN),
        column(DataType.decimal(2, 2), new BigDecimal("-0.25"), 0),
        column(DataType.decimal(38, 1), new BigDecimal("-" + "9".repeat(37) + ".5"), 0),
        column(DataType.STRING, "größe ", ""),
        column(DataType.BINARY, new byte[] {-1, 0}, new byte[0]),
        column(DataType.DATE, LocalDate.of(2020, 1, 1), LocalDate.EPOCH),
        column(DataType.TIME, LocalTime.MAX, LocalTime.MIDNIGHT),
        column(
            DataType.DATETIME, LocalDateTime.of(1969, 1, 1, 0, 0), LocalDate.EPOCH.atStartOfDay()),
        column(DataType.INSTANT_NS, Instant.ofEpochSecond(1, 1), Instant.EPOCH));
  }

  private static Column column(DataType type, Object value, Object standIn) {
    return Column.of(
        type.toString().toLowerCase(Locale.ROOT), type, Arrays.asList(value, null, standIn));
  }

  private static Cursor numbers(int from, int to) {
    return Cursor.of(
        Column.of("n", DataType.LONG, Series.of(to - from, i -> (long) from + i)),
        Column.of(
            "s",
            DataType.STRING,
            Series.of(to - from, i -> (from + i) % 3 == 0 ? null : "v" + (from + i) % 7)));
  }

  @Test
  void keepsTypesAndNulls() {
    Formats.write(allTypes(), file());
    for (Path saved : List.of(file(), Fixtures.file("saved-1.h5"))) {
      assertThat(Formats.read(saved).schema()).isEqualTo(allTypes().schema());
      assertThat(rows(Formats.read(saved))).isEqualTo(rows(allTypes()));
      assertThat(rows(Formats.read(saved, DATA.rows(1, 3))))
          .isEqualTo(rows(allTypes().slice(1, 3)));
    }
  }

  @Test
  void h5pyReadsPlainValues() throws Exception {
    Formats.write(allTypes(), file());
    Formats.write(allTypes().slice(1, 2), file(), Hdf5.format().append());
    String defaults = "(False, 0, 0, 0, 0, nan, nan, b'', b'', b'', b'', 0, 0, 0, 0)";
    assertThat(
            python(
                    folder,
                    "f = h5py.File('x.h5')\nprint(list(f))\nfor i in 0, 1, 3: print(f['data'][i].item())")
                .lines())
        .containsExactly(
            "['data']",
            "(True, -128, 300, -70000, -9223372036854775808, 0.5, -0.0, b'-0.25', b'-"
                + "9".repeat(37)
                + ".5', b'gr\\xc3\\xb6\\xc3\\x9fe ', b'ff00', 18262, 86399999999999, -31536000000000, 1000000001)",
            defaults,
            defaults);
  }

  @Test
  void jhdfReadsWhatIsSaved() {
    Formats.write(numbers(0, 2), file(), Hdf5.dataset("/a/b"));
    Formats.write(numbers(2, 3), file(), Hdf5.dataset("/a/b").append());
    try (HdfFile other = new HdfFile(file())) {
      assertThat(((Map<?, ?>) other.getDatasetByPath("/a/b").getData()).get("n"))
          .isEqualTo(new long[] {0, 1, 2});
    }
  }

  @Test
  void appendsAcrossChunksAndLevelsOfTheTree() throws Exception {
    // Two rows fill a chunk.
    Hdf5 format = DATA.stringWidth("s", 30_000).append();
    int rows = 0;
    for (int count : new int[] {0, 1, 1, 0, 3, 122, 1, 1, 130, 7}) {
      Cursor before = rows == 0 ? null : Formats.read(file());
      Formats.write(numbers(rows, rows + count), file(), format);
      if (before != null) {
        assertThat(rows(before)).isEqualTo(rows(numbers(0, rows)));
      }
      rows += count;
    }
    assertThat(rows(Formats.read(file()))).isEqualTo(rows(numbers(0, 266)));

    python(
        folder,
        """
        with h5py.File('x.h5', 'r+') as f:
            d = f['data']
            assert d['n'].tolist() == list(range(266))
            d.resize((100,))
            d.resize((400,))
            rows = np.full(300 * d.dtype.itemsize, 255, 'u1').view(d.dtype)
            rows['n'], rows['s'] = np.arange(100, 400), b''
            d[100:] = rows
            d[3, 's'] = b'new'
            d.resize((403,))
        """);
    Formats.write(numbers(403, 600), file(), format);
    Cursor all = Formats.read(file());
    assertThat(all.column("s").gather(0, 3, 102, 402, 405).toList())
        .containsExactly(null, "new", "", "", null);
    assertThat(rows(all.slice(403, 600))).isEqualTo(rows(numbers(403, 600)));
    python(
        folder,
        "assert h5py.File('x.h5')['data']['n'].tolist() == [*range(400), 0, 0, 0, *range(403, 600)]");
  }

  @Test
  void smallAppendsTakeLittleRoom() throws IOException {
    for (int i = 0; i < 30; i++) {
      Formats.write(numbers(2 * i, 2 * i + 2), file(), DATA.append());
    }
    assertThat(rows(Formats.read(file()))).isEqualTo(rows(numbers(0, 60)));
    assertThat(Files.size(file())).isLessThan(70_000);
  }

  @Test
  void appendsByNameAndWidens() {
    Formats.write(numbers(1, 2), file());
    Formats.write(
        Cursor.of(Column.ofStrings("s", "v2"), Column.ofInts("n", 2)), file(), DATA.append());
    assertThat(rows(Formats.read(file()))).isEqualTo(rows(numbers(1, 3)));
  }

  @Test
  void savesFromSeveralThreadsTakeTurns() {
    IntStream.range(0, 8)
        .parallel()
        .forEach(i -> Formats.write(numbers(3 * i, 3 * i + 3), file(), DATA.append()));
    assertThat(Formats.read(file()).column("n").toLongArray())
        .containsExactlyInAnyOrder(LongStream.range(0, 24).toArray());
  }

  /** Appends to a file, as one of several processes. */
  public static void main(String[] args) {
    for (int i = 0; i < 40; i++) {
      Formats.write(numbers(0, 1000), Path.of(args[0]), DATA.append());
    }
  }

  @Test
  void processesTakeTurnsAndReadersSeeWholeSaves() throws Exception {
    ProcessBuilder appender =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                SaveTest.class.getName(),
                file().toString())
            .redirectErrorStream(true);
    List<Process> processes = List.of(appender.start(), appender.start());
    while (processes.stream().anyMatch(Process::isAlive)) {
      if (Files.exists(file())) {
        long[] values = Formats.read(file()).column("n").toLongArray();
        assertThat(values.length % 1000).isZero();
        assertThat(LongStream.of(values).sum()).isEqualTo(values.length * 999L / 2);
      }
      Thread.sleep(2);
    }
    for (Process process : processes) {
      assertThat(process.exitValue())
          .as(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .isZero();
    }
    assertThat(Formats.read(file()).size()).isEqualTo(80_000);
  }

  @Test
  void aNameKeepsTheRestAndNoNameReplacesTheFile() throws IOException {
    Files.write(file(), Files.readAllBytes(Fixtures.file("cases/numeric.h5")));
    Formats.write(read(file(), "/sint").slice(0, 1), file(), Hdf5.dataset("/sint"));
    assertThat(read(file(), "/sint").size()).isEqualTo(1);
    assertThat(Hdf5.tables(file()).size()).isEqualTo(10);
    Formats.write(numbers(0, 1), file());
    assertThat(Hdf5.tables(file()).column("name").toList()).containsExactly("/data");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "userblock_size=512", "libver='latest'", "track_order=True"})
  void addsToFilesOfOtherPrograms(String options) throws Exception {
    python(
        folder,
        """
        with h5py.File('x.h5', 'w', %s) as f:
            f.attrs['note'] = 'kept'
            for name, count, order in ('few', 2, None), ('many', 300, None), ('ordered', 20, True), ('bare', 0, None):
                g = f.create_group(name, track_order=order)
                for i in range(count):
                    g['d%%d' %% i] = [i]
                    g.attrs['a%%d' %% i] = i
            f['many/soft'] = h5py.SoftLink('/few/d1')
            f['ordered/out'] = h5py.ExternalLink('y.h5', '/z')
            f['alias'] = f['few']
            f.attrs['pointer'] = f['few'].ref
        """
            .formatted(options));
    for (String path :
        List.of(
            "/top",
            "/few/new",
            "/few/größe",
            "/few/new",
            "/many/new",
            "/ordered/new",
            "/bare/new",
            "/x/y/new")) {
      Formats.write(numbers(0, 3), file(), Hdf5.dataset(path));
      assertThat(rows(read(file(), path))).isEqualTo(rows(numbers(0, 3)));
    }
    python(
        folder,
        """
        for mode in 'r+', 'r':
            with h5py.File('x.h5', mode) as f:
                for path in 'top', 'alias/new', 'few/größe', 'many/new', 'ordered/new', 'bare/new', 'x/y/new':
                    assert f[path]['n'].tolist() == [0, 1, 2]
                assert f.attrs['note'] == 'kept' and 'new' in f[f.attrs['pointer']]
                assert f['many/soft'][0] == 1 and f['many/d299'][0] == 299 and f['many'].attrs['a299'] == 299
                assert f['ordered'].get('out', getlink=True).filename == 'y.h5'
                assert list(f['ordered'])[:22] == ['d%d' % i for i in range(20)] + ['out', 'new']
                if mode == 'r+':
                    for group in '/', 'few', 'many', 'ordered', 'bare', 'x/y':
                        for i in range(12):
                            f[group]['later%d' % i] = [i]
                    del f['many/d5'], f['few/d0']
                    f['top'].attrs['unit'] = 'm'
                    f.copy('top', 'copy')
                assert len(f['many']) == 313 and len(f['few']) == 15
        """);
    Formats.write(numbers(3, 5), file(), Hdf5.dataset("/copy").append());
    assertThat(rows(read(file(), "/copy"))).isEqualTo(rows(numbers(0, 5)));
    python(folder, "assert h5py.File('x.h5')['copy']['n'].tolist() == [0, 1, 2, 3, 4]");
  }

  @Test
  void aFailedSaveLeavesTheFileAsItWas() throws IOException {
    Files.write(file(), Files.readAllBytes(Fixtures.file("cases/compound.h5")));
    Formats.write(numbers(0, 5), file(), DATA);
    Cursor longAtTheEnd =
        Cursor.of(
            numbers(0, 200_000).column("n"),
            Column.of("s", DataType.STRING, Series.of(200_000, i -> i < 199_999 ? "ab" : "aé")));
    refused(longAtTheEnd, DATA.append(), "Row 199999 of column 's' takes 3 bytes");
    refused(longAtTheEnd, DATA.stringWidth("s", 2), "takes 3 bytes");
    refused(longAtTheEnd, Hdf5.format().stringWidth("s", 2), "takes 3 bytes");
    refused(numbers(0, 1), DATA.stringWidth("t", 2), "no column 't'");
    refused(numbers(0, 1).drop("s"), DATA.append(), "cannot be appended");
    refused(
        Cursor.of(Column.ofDoubles("n", 1), Column.ofStrings("s", "")),
        DATA.append(),
        "cannot be appended");
    refused(numbers(0, 1), Hdf5.dataset("/com").append(), "not written by Quire");
    refused(numbers(0, 1), Hdf5.dataset("/layout"), "but a group");
    refused(numbers(0, 1), Hdf5.dataset("/com/x"), "not a group");
    refused(numbers(0, 1), Hdf5.dataset("/"), "not a name");
    refused(numbers(0, 1), DATA.rows(0, 1), "for reading");
    refused(Cursor.of(Column.ofStrings("s", "a\0")), DATA, "NUL");
    refused(Cursor.of(Column.ofInts("", 1)), DATA, "column name");
    refused(
        Cursor.of(IntStream.range(0, 5000).mapToObj(i -> Column.ofInts("c" + i, i)).toList()),
        DATA,
        "5000 columns");
    Series<Long> interrupting =
        Series.of(
            1,
            i -> {
              Thread.currentThread().interrupt();
              return 1L;
            });
    refused(Cursor.of(Column.of("n", DataType.LONG, interrupting)), DATA, "Interrupted");
  }

  private void refused(Cursor cursor, Hdf5 format, String cause) throws IOException {
    byte[] before = Files.readAllBytes(file());
    assertThatThrownBy(() -> Formats.write(cursor, file(), format))
        .isInstanceOf(QuireException.class)
        .hasMessageContaining(cause);
    Thread.interrupted();
    assertThat(Files.readAllBytes(file())).isEqualTo(before);
    assertThat(folder.toFile().list()).containsExactly("x.h5");
  }
}
