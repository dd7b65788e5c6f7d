package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;

class ClassicVolumeTest {
  @TempDir Path folder;

  private Path save(String meta, String hex) throws IOException {
    Files.writeString(folder.resolve("t.bin.meta"), meta);
    return Files.write(folder.resolve("t.bin"), HexFormat.of().parseHex(hex));
  }

  @Test
  void readsColumnarsSample() throws IOException {
    assertThat(csv(Formats.read(TextFiles.shared("classic/ninety.bin"))))
        .isEqualTo(
            Files.readString(TextFiles.shared("classic/expected/ninety.bin.csv"))
                .replace("\r", ""));
  }

  @Test
  void writesTheBytesOfTheFormat() throws IOException {
    Cursor table =
        Cursor.of(
            Column.ofInts("an int", -2),
            Column.ofStrings("s", "é"),
            Column.of("f", DataType.FLOAT, Arrays.asList((Float) null)),
            Column.of("at", DataType.INSTANT, List.of(Instant.ofEpochSecond(258, 1000))));
    Formats.write(table, folder.resolve("t.bin"), ClassicVolume.format().width("s", 3));
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("t.bin"))))
        .isEqualTo("fffffffe" + "c3a920" + "7fc00000" + "0000000000000102000003e8");
    assertThat(Files.readString(folder.resolve("t.bin.meta")))
        .endsWith("\n0 4 4 7 7 11 11 23\nan_int s f at\nIoInt IoString IoFloat IoInstant\n");
  }

  @Test
  void everyTypeReadsBackInBothOrders() {
    Csv typed =
        Csv.format()
            .type("y", DataType.BYTE)
            .type("h", DataType.SHORT)
            .type("i", DataType.INT)
            .type("f", DataType.FLOAT);
    Cursor table =
        TextFiles.read(
            """
            b,y,h,i,l,f,d,day,at,fine,s
            true,-128,-300,-70000,-9223372036854775808,0.1,-0.0,1969-12-31,9999-01-01T00:00:00.5Z,1969-12-31T23:59:59.000000001Z,a é
            false,127,300,70000,5,NaN,1e300,2024-02-29,1900-01-01T00:00:00Z,2024-01-01T00:00:00Z,""
            """,
            typed);
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      ClassicVolume format = ClassicVolume.format().byteOrder(order);
      Formats.write(table, folder.resolve("t.bin"), format);
      assertThat(Formats.read(folder.resolve("t.bin"), format).toList()).isEqualTo(table.toList());
    }
    assertThatThrownBy(() -> csv(Formats.read(folder.resolve("t.bin"))))
        .hasMessageContainingAll("'day'", "byteOrder");
  }

  @Test
  void readsDescriptionsAsOthersWriteThem() throws IOException {
    Path file =
        save("\uFEFF# c\r\n\r\n0 1  1 4\r\nn\tn\r\nIoByte IoString\r\ngroups\r\n", "07610078");
    assertThat(csv(Formats.read(file))).isEqualTo("n,n_2\n7,a\n");
  }

  @Test
  void damageIsRefused() throws IOException {
    Map<String, String> metas =
        Map.of(
            "0 4\nn\nIoInt\n",
            "cut short",
            "0 2\nn\nIoInt\n",
            "cannot lie",
            "0 6\nn\nIoThing\n",
            "IoThing",
            "0 6\nn\n",
            "a line each",
            "0 x\nn\nIoInt\n",
            "'x'",
            "0 6\ns\nIoString\n",
            "column 's'");
    for (Map.Entry<String, String> meta : metas.entrySet()) {
      Path file = save(meta.getKey(), "ff0102030405");
      assertThatThrownBy(() -> csv(Formats.read(file)))
          .isInstanceOf(QuireException.class)
          .hasMessageContainingAll("t.bin", meta.getValue());
    }
    Files.delete(folder.resolve("t.bin.meta"));
    assertThatThrownBy(() -> Formats.read(folder.resolve("t.bin")))
        .hasMessageContaining("t.bin.meta");
  }

  @Test
  void aPairReadsWholeWhereverItsReplacementStopped() throws IOException {
    Path file = save("0 4\nold\nIoInt\n", "00000001");
    Path waiting =
        Files.write(
            folder.resolve(".t.bin.4-%s".formatted(crc("abcd"))),
            "abcd".getBytes(StandardCharsets.UTF_8));
    assertThat(csv(Formats.read(file))).isEqualTo("old\n1\n");
    Files.writeString(
        folder.resolve("t.bin.meta"),
        "# The records are being replaced by 4-" + crc("abcd") + "\n0 4\nnew\nIoString\n");
    assertThat(csv(Formats.read(file))).isEqualTo("new\nabcd\n");
    Files.move(waiting, folder.resolve("away"));
    assertThatThrownBy(() -> Formats.read(file)).hasMessageContaining("half replaced");
    Files.move(folder.resolve("away"), file, StandardCopyOption.REPLACE_EXISTING);
    assertThat(csv(Formats.read(file))).isEqualTo("new\nabcd\n");
    Files.copy(file, waiting);
    Formats.write(TextFiles.read("n\n5\n"), file);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t.bin", "t.bin.meta");
  }

  private static String crc(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(StandardCharsets.UTF_8));
    return Long.toHexString(sum.getValue());
  }

  @Test
  void aReaderNeverMixesTwoWrites() {
    List<String> texts = List.of("whole\n7\n", "real\n0.5\n");
    Path file = folder.resolve("t.bin");
    Formats.write(TextFiles.read(texts.get(0)), file);
    CompletableFuture<Void> writes =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 40; i++) {
                Formats.write(TextFiles.read(texts.get(i % 2)), file);
              }
            });
    do {
      assertThat(csv(Formats.read(file))).isIn(texts);
    } while (!writes.isDone());
    writes.join();
  }

  @Test
  void whatTheFormatCannotHoldLeavesTheOldFiles() {
    Path file = folder.resolve("t.bin");
    Formats.write(TextFiles.read("old\n1\n"), file);
    Map.of(
            "n\n1\n\n",
            "null",
            "s\n" + "é".repeat(65),
            "width",
            "s\n x\n",
            "white space",
            "t\n10:15:00\n",
            "TIME",
            "a b,a_b\n1,2\n",
            "rename")
        .forEach(
            (text, word) ->
                assertThatThrownBy(() -> Formats.write(TextFiles.read(text), file))
                    .isInstanceOf(QuireException.class)
                    .hasMessageContaining(word));
    assertThat(csv(Formats.read(file))).isEqualTo("old\n1\n");
    assertThat(folder.toFile().list()).hasSize(2);
  }
}
