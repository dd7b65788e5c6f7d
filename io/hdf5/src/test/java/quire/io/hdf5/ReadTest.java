package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.hdf5.Fixtures.file;
import static quire.io.hdf5.Fixtures.python;
import static quire.io.hdf5.Fixtures.read;
import static quire.io.hdf5.Fixtures.rows;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.Batch;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.Formats;

class ReadTest {
  @TempDir Path folder;

  @Test
  void listsObjectsWithoutFollowingLinks() {
    assertThat(rows(Hdf5.objects(file("cases/types.h5"))))
        .contains(
            Arrays.asList("/", "group", null, null),
            List.of("/cube", "dataset", "2 x 3 x 4", "int32"),
            Arrays.asList("/links/again", "group", null, null),
            Arrays.asList("/links/loop", "soft link", null, "/links/loop"))
        .hasSize(19);
    assertThat(rows(Hdf5.objects(file("cases/named_type.h5"))))
        .contains(Arrays.asList("/type_name", "named type", null, "int32"));
  }

  @Test
  void listsPandasObjectsAsOneTableEach() {
    assertThat(rows(Hdf5.tables(file("cases/pandas_table.h5"))))
        .containsExactly(
            List.of("/blosc", "300 x 3", "pandas frame_table"),
            List.of("/mixed", "4 x 11", "pandas frame_table"),
            List.of("/series", "3", "pandas series_table"));
    assertThat(rows(Hdf5.tables(file("cases/pandas_fixed.h5"))))
        .hasSize(6)
        .contains(List.of("/objects", "2 x 2", "pandas frame"));
  }

  @Test
  void needsANameUnlessThereIsOneTable() {
    assertThat(Formats.read(file("cases/latest_format.h5")).size()).isEqualTo(5);
    assertThatThrownBy(() -> Formats.read(file("cases/numeric.h5")))
        .hasMessageContainingAll("10 datasets", "/sint");
    assertThatThrownBy(() -> Formats.read(file("cases/named_type.h5")))
        .hasMessageContaining("no dataset");
    assertThatThrownBy(() -> read(file("cases/numeric.h5"), "/dubble"))
        .hasMessageContaining("nearest is '/double'");
    assertThatThrownBy(
            () -> Formats.read(file("cases/numeric.h5"), Hdf5.dataset("sint").rows(1, 4)))
        .hasMessageContaining("has 3 rows");
  }

  @Test
  void readsTheFormatOfHdf5Version2() {
    // Written by h5py on HDF5 2.2 with libver="latest": version 5 of both types and layouts.
    Path file = file("hdf5-2.2.h5");
    for (String index : List.of("fa", "ea")) {
      assertThat(rows(read(file, index)))
          .containsExactly(
              List.of(1, true, 1f, 2f), List.of(2, false, 3f, 4f), List.of(3, true, 5f, 6f));
    }
    assertThat(read(file, "bt").column(1).toLongArray()).containsExactly(1, 3, 5);
    assertThat(read(file, "one").column(0).toLongArray()).containsExactly(1, 2);
    assertThat(rows(read(file, "cx"))).containsExactly(List.of(1.0, 2.0));
    assertThat(read(file, "null").size()).isZero();
    assertThatThrownBy(() -> read(file, "virt")).hasMessageContaining("virtual layout");
  }

  @Test
  void followsExternalLinksOnRequest() {
    assertThat(
            Formats.read(file("more/old.h5"), Hdf5.dataset("/outside").followExternalLinks())
                .column(0)
                .toLongArray())
        .containsExactly(255, 255, 1);
  }

  @Test
  void refusesTruncatedAndForeignFiles() throws IOException {
    byte[] whole = Files.readAllBytes(file("cases/numeric.h5"));
    Path cut = folder.resolve("cut.h5");
    for (int length : new int[] {9, 30, 100, 3000, whole.length - 1}) {
      Files.write(cut, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> read(cut, "/sint"))
          .isInstanceOf(QuireException.class)
          .hasMessageContaining("truncated");
    }
    Files.writeString(cut, "a,b\n1,2\n");
    assertThatThrownBy(() -> Formats.read(cut)).hasMessageContaining("not an HDF5 file");
  }

  @Test
  void verifiesFletcher32() throws IOException {
    byte[] bytes = Files.readAllBytes(file("more/filters.h5"));
    // The three values, then their checksum.
    int at =
        new String(bytes, StandardCharsets.ISO_8859_1)
            .indexOf("\u00ff\u00ff\u0001\u0000\u0001\u0000\u0001");
    bytes[at + 2]++;
    Path damaged = Files.write(folder.resolve("x.h5"), bytes);
    assertThatThrownBy(() -> rows(read(damaged, "/odd_checked")))
        .hasMessageContaining("fletcher32");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cases/compound.h5",
        "cases/types.h5",
        "cases/filters.h5",
        "cases/latest_format.h5"
      })
  void damageGivesValuesOrAMessage(String name) throws IOException {
    byte[] whole = Files.readAllBytes(file(name));
    Random random = new Random(3);
    int refusals = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
      byte[] bytes = whole.clone();
      for (int i = 0; i < 5; i++) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      Path damaged = Files.write(folder.resolve(round + ".h5"), bytes);
      for (String dataset : Hdf5.tables(file(name)).column("name", String.class)) {
        try {
          Materializer.table(Table.of(read(damaged, dataset)).head(200));
        } catch (QuireException e) {
          refusals++;
        }
      }
      Files.delete(damaged);
    }
    assertThat(refusals).isPositive();
  }

  @Test
  void readsLargeIndexesAndGroups() throws Exception {
    python(
        folder,
        """
        for name, libver in ('old', 'earliest'), ('new', 'latest'):
            with h5py.File(name + '.h5', 'w', libver=libver) as f:
                for key, shape in dict(fixed=(140000, 1), down=(None, 1), both=(None, None)).items():
                    d = f.create_dataset(key, (140000, 1), 'i4', chunks=(1, 1), maxshape=shape, fillvalue=-1)
                    for start in 0, 70000, 134000:
                        d[start:start + 6000, 0] = np.arange(start, start + 6000)
                g = f.create_group('many')
                for i in range(30000):
                    g['member number %d' % i] = d
                for i in range(20):
                    d.attrs['a%d' % i] = np.zeros(1000)
        """);
    long[] expected =
        LongStream.range(0, 140_000)
            .map(i -> i < 6000 || i >= 134_000 || (i >= 70_000 && i < 76_000) ? i : -1)
            .toArray();
    for (String name : List.of("old.h5", "new.h5")) {
      for (String dataset : List.of("fixed", "down", "both", "many/member number 29999")) {
        assertThat(read(folder.resolve(name), dataset).column(0).toLongArray()).isEqualTo(expected);
      }
    }
  }

  @Test
  void readsRangesOfMoreRowsThanAFrameHolds() throws Exception {
    python(
        folder,
        """
        with h5py.File('x.h5', 'w') as f:
            f.create_dataset('d', (5 << 30,), 'i2', chunks=(1000,))[-2:] = 7, 8
        """);
    Path file = folder.resolve("x.h5");
    assertThatThrownBy(() -> Formats.read(file)).hasMessageContaining("split it");
    assertThat(
            Formats.read(file, Hdf5.format().rows((5L << 30) - 3, 5L << 30))
                .column(0)
                .toLongArray())
        .containsExactly(0, 7, 8);
    assertThat(Hdf5.format().split(file, 5).get(4).column(0).get((1 << 30) - 1))
        .isEqualTo((short) 8);
  }

  @Test
  void readsNeighboursInWideRows() throws Exception {
    python(
        folder,
        """
        cells = np.arange(5000 * 131).reshape(5000, 131) % 251 - 125
        with h5py.File('x.h5', 'w') as f:
            for name, kind in dict(a='i1', b='>i2', c='i4', d='>f4').items():
                f.create_dataset(name, data=cells.astype(kind))
            f.create_dataset('e', data=cells.astype('i4'), chunks=(3000, 50))
            packed = np.empty(5000, [('c%d' % i, ['i1', 'i4', 'i2'][i % 3]) for i in range(131)])
            for i in range(131):
                packed['c%d' % i] = cells[:, i]
            f['f'] = packed
        """);
    for (String dataset : List.of("a", "b", "c", "d", "e", "f")) {
      Table table = Table.of(read(folder.resolve("x.h5"), dataset));
      int wrong = 0;
      for (Scan scan = new Scan().over(0, 5000); scan.next(); ) {
        for (int column = 0; column < 131; column++) {
          Batch batch = scan.read(table.vector(column));
          for (int i = 0; i < batch.size; i++) {
            long value = dataset.equals("d") ? (long) batch.real(i) : batch.values[i];
            wrong += value == (scan.row(i) * 131 + column) % 251 - 125 ? 0 : 1;
          }
        }
      }
      assertThat(wrong).as(dataset).isZero();
    }
  }

  @Test
  void readsPaddedStringsOfEveryLength() throws Exception {
    python(
        folder,
        """
        with h5py.File('x.h5', 'w') as f:
            for size in range(1, 20):
                f['s%d' % size] = np.array([b'x' * (i % (size + 1)) for i in range(500)], 'S%d' % size)
        """);
    for (int size = 1; size < 20; size++) {
      int lengths = size + 1;
      assertThat(read(folder.resolve("x.h5"), "s" + size).column(0).toList())
          .isEqualTo(IntStream.range(0, 500).mapToObj(i -> "x".repeat(i % lengths)).toList());
    }
  }

  @Test
  void gathersFromMoreChunksThanTheCacheHolds() throws Exception {
    python(
        folder,
        """
        with h5py.File('x.h5', 'w') as f:
            f.create_dataset('d', data=np.arange(400000), chunks=(50000,), compression='gzip')
        """);
    int[] picks = new Random(2).ints(200_000, 0, 400_000).toArray();
    long budget = Settings.memoryBudget();
    Settings.memoryBudget(1 << 16);
    try {
      Cursor gathered =
          Materializer.table(Table.of(Formats.read(folder.resolve("x.h5")).gather(picks)));
      assertThat(gathered.column(0).toLongArray())
          .isEqualTo(IntStream.of(picks).asLongStream().toArray());
    } finally {
      Settings.memoryBudget(budget);
    }
  }
}
