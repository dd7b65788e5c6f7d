package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;

class BinaryFilesTest {
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("id", DataType.INT),
          Field.of("name", DataType.STRING),
          Field.of("score", DataType.DOUBLE));

  @TempDir Path folder;

  private Path file(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  private BinStream stream(String hex) throws IOException {
    return BinaryFiles.open(file("one", HexFormat.of().parseHex(hex.replace(" ", ""))).toString())
        .get(0);
  }

  private static byte[] records(ByteOrder order, int from, int to) {
    ByteBuffer out = ByteBuffer.allocate(40 * (to - from)).order(order);
    for (int i = from; i < to; i++) {
      byte[] name = ("é" + i).getBytes(StandardCharsets.UTF_8);
      out.putInt(i).putLong(name.length).put(name).putDouble(i / 4.0);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private List<String> names(String url) {
    return BinaryFiles.open(url).names().stream()
        .map(name -> folder.relativize(Path.of(name)).toString())
        .toList();
  }

  @Test
  void readsEachKindOfValue() throws IOException {
    BinStream in =
        stream(
            "02010000 01 ff feff 0000c03f 000000000000f83f 0200000000000000 6869"
                + "0200000000000000 01 00   0100000000000000 0100000000000000 6b 07000000"
                + "0500 0600000000000000");
    assertThat(List.<Object>of(in.readInt(), in.readBoolean(), in.readByte(), in.readShort()))
        .containsExactly(258, true, (byte) -1, (short) -2);
    assertThat(List.<Object>of(in.readFloat(), in.readDouble(), in.readString()))
        .containsExactly(1.5f, 1.5, "hi");
    assertThat(in.readList(BinStream::readBoolean)).containsExactly(true, false);
    assertThat(in.readMap(BinStream::readString, BinStream::readInt)).isEqualTo(Map.of("k", 7));
    assertThat(in.readPair(BinStream::readShort, BinStream::readLong))
        .isEqualTo(Join.of((short) 5, 6L));
    assertThat(in.remaining()).isZero();
  }

  @Test
  void filtersAsTheGuideDescribes() throws IOException {
    for (String name :
        List.of("x/part-3", "part-2", "part-1", "x/y/part-4", "other", "a b:c/part-5")) {
      file(name, new byte[0]);
    }
    for (String base :
        List.of("" + folder, "nfs://" + folder + "/", "file:" + folder, "" + folder.toUri())) {
      assertThat(names(base + ":part-\\d+")).containsExactly("part-1", "part-2");
      assertThat(names(base + ":.*/part-\\d+$"))
          .containsExactly("a b:c/part-5", "part-1", "part-2", "x/part-3", "x/y/part-4");
      assertThat(names(base + ":(?:x)/[^/]*")).containsExactly("x/part-3");
      assertThat(names(base)).hasSize(6);
    }
    assertThat(names(folder + "/a b:c")).containsExactly("a b:c/part-5");
    assertThat(names(folder.resolve("a b:c").toUri() + ":part-5")).containsExactly("a b:c/part-5");
    assertThat(names(folder + "/other:nothing")).containsExactly("other");
  }

  @Test
  void aFilterCanLeaveFilesOut() throws IOException {
    file("_SUCCESS", new byte[0]);
    file("part-1", new byte[0]);
    for (String filter : List.of("[^_].*", "(?!_).*", "^.*/p.*", "/p.*", ".*\\/p.*")) {
      assertThat(names(folder + ":" + filter)).as(filter).containsExactly("part-1");
    }
  }

  @Test
  void saysWhyThereAreNoFiles() throws IOException {
    assertThatThrownBy(() -> names("" + folder)).hasMessageContaining("no files in");
    file("part-1", new byte[0]);
    assertThatThrownBy(() -> names(folder + "/gone:.*"))
        .hasMessage("There is no file " + folder + "/gone");
    assertThatThrownBy(() -> names(folder + ":part-("))
        .hasMessageContaining("not a regular expression");
    assertThatThrownBy(() -> names(folder + ":part"))
        .hasMessageContainingAll("No file in", "[part-1]");
    assertThatThrownBy(() -> names("nfs://data/run")).hasMessageContaining("nfs:///data/run");
    assertThatThrownBy(() -> names("hdfs:///run")).hasMessageContaining("quire-hdfs");
    assertThatThrownBy(() -> names("nonesuch:///run")).hasMessageContaining("unknown scheme");
  }

  @Test
  void namesTheFileAndOffsetOfDamage() throws IOException {
    Map<String, Consumer<BinStream>> reads =
        Map.of(
            "010203", BinStream::readInt,
            "ffffff7f00000000 41", BinStream::readString,
            "ffffffffffffffff 41", in -> in.readList(BinStream::readByte),
            "0200000000000000 41", in -> in.readMap(BinStream::readByte, BinStream::readByte),
            "0100000000000000 ff", BinStream::readString,
            "02", BinStream::readBoolean,
            "00", in -> in.skip(2));
    for (var read : reads.entrySet()) {
      BinStream in = stream("00" + read.getKey());
      in.skip(1);
      assertThatThrownBy(() -> read.getValue().accept(in))
          .isInstanceOf(QuireException.class)
          .hasMessageStartingWith(folder.resolve("one") + ", offset 1: ");
    }
  }

  @Test
  void decodesFilesInOrderInEitherByteOrder() throws IOException {
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      file("a", records(order, 0, 70_000));
      file("b", new byte[0]);
      file("c", records(order, 70_000, 70_010));
      BinaryFiles opened = BinaryFiles.open(folder.toString());
      BinaryFiles files = order == ByteOrder.BIG_ENDIAN ? opened.bigEndian() : opened;
      for (Cursor table :
          List.of(
              files.decode(SCHEMA),
              files.decode(
                  SCHEMA, in -> List.of(in.readInt(), in.readString(), in.readDouble())))) {
        int i = 0;
        for (Row row : table) {
          assertThat(row.values().toList()).isEqualTo(List.of(i, "é" + i, i / 4.0));
          i++;
        }
        assertThat(i).isEqualTo(70_010);
      }
    }
  }

  @Test
  void recordsNeverSpanFiles() throws IOException {
    byte[] bytes = records(ByteOrder.LITTLE_ENDIAN, 0, 2);
    file("a", Arrays.copyOf(bytes, 25));
    file("b", Arrays.copyOfRange(bytes, 25, bytes.length));
    Cursor table = BinaryFiles.open(folder.toString()).decode(SCHEMA);
    assertThatThrownBy(table::size)
        .hasMessageStartingWith(folder.resolve("a") + ", offset 23: a record is cut short");
  }

  @Test
  void refusesDecodersThatDoNotFit() throws IOException {
    BinaryFiles files = BinaryFiles.open(file("a", new byte[8]).toString());
    Schema day = Schema.of(Field.of("day", DataType.DATE));
    assertThatThrownBy(() -> files.decode(day)).hasMessageContaining("give a decoder");
    assertThatThrownBy(() -> files.decode(Schema.of())).hasMessageContaining("one column");
    assertThatThrownBy(files.decode(day, in -> List.of(1))::size)
        .hasMessageContaining("read no bytes");
    assertThatThrownBy(files.decode(day, in -> List.of(in.readInt(), 1))::size)
        .hasMessageContaining("2 values for 1");
    assertThatThrownBy(files.decode(day, in -> List.of(in.readInt()))::size)
        .hasMessageContaining("offset 0: Column 'day'");
  }

  @Test
  void readsPastTwoGigabytes() throws IOException {
    Path sparse = folder.resolve("sparse");
    long offset = (1L << 31) - 2;
    byte[] text = "x".repeat(100_000).getBytes(StandardCharsets.UTF_8);
    try (FileChannel out =
        FileChannel.open(
            sparse,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      out.write(
          ByteBuffer.allocate(text.length + 9).putLong(text.length).put(text).put((byte) 7).flip(),
          offset);
    }
    BinStream in = BinaryFiles.open(sparse.toString()).bigEndian().get(0);
    assertThat(in.remaining()).isEqualTo(offset + text.length + 9);
    in.skip(offset);
    assertThat(in.readBytes()).isEqualTo(text);
    assertThat(in.readByte()).isEqualTo((byte) 7);
  }
}
