package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.function.text.Reading;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Table;

/** Volumes of lists and structs. Every release must read {@code version-1-nested.isam}. */
class NestedVolumeTest {
  private static final Schema SCHEMA =
      Schema.of(
          Field.of("to.city", DataType.INT),
          Field.of("to", DataType.parse("struct<city:string, at:struct<x:double>, none:struct<>>"))
              .withMetadata("note", "kept"),
          Field.of(
              "items", DataType.parse("list<struct<price:decimal(30,2), tags:list<binary>>>")));
  private static final List<String> TO =
      List.of("{\"city\":\"Oslo\",\"at\":{\"x\":-0.0},\"none\":{}}", "null", "{}", "{\"at\":{}}");
  private static final List<String> ITEMS =
      List.of(
          "[]",
          "[{\"price\":2.5,\"tags\":[\"0x0001x0\",null]},null]",
          "null",
          "[{\"tags\":[]}]",
          "[{}]");
  private static final String DIGEST =
      "e91d355ec45eaf89c92e68130624aa0aca57220008a3bd7f78d04a8c7cf02568";

  static Table table() {
    return Columns.ofRows(
        SCHEMA,
        Series.of(
            21,
            row ->
                Arrays.asList(
                    row,
                    Reading.of(SCHEMA.get(1).type()).value(TO.get(row % TO.size())),
                    Reading.of(SCHEMA.get(2).type()).value(ITEMS.get(row % ITEMS.size())))));
  }

  @Test
  void theFixtureReadsWhole() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1-nested.isam")) {
      VolumeReader volume = Samples.open(in.readAllBytes());
      assertThat(volume.table().schema()).isEqualTo(SCHEMA);
      assertThat(volume.table().toList()).isEqualTo(table().toList());
      assertThat(volume.table().storedDigest()).contains(DIGEST);
      assertThat(Digests.of(table())).isEqualTo(DIGEST);
      assertThat(VolumeReport.of(volume)).contains("items[].tags[]", "to.at.x");
      VolumeCheck.verify(volume);
    }
  }

  @Test
  void onlyAVolumeWithSuchAColumnRequiresTheFeature() {
    assertThat(Samples.bytes(table(), 8)[12]).isOne();
    assertThat(Samples.bytes(table().select("to.city"), 8)[12]).isZero();
    assertThatThrownBy(() -> Samples.bytes(table(), 8, "items")).hasMessageContaining("bloom");
  }

  @Test
  void aFieldIsReadWithoutTheOthers() {
    VolumeReader volume = Samples.open(Samples.bytes(table(), 64));
    Table table = volume.table();
    Materializer.vector(Nesting.field(table.reverse().vector("to"), 0), 21);
    assertThat(volume.runsRead()).isOne();
    Materializer.vector(
        Nesting.field(Nesting.flatten(table.vector("items"), table.extent()), 0), 5);
    assertThat(volume.runsRead()).isEqualTo(2);
    assertThat(Digests.of(table.select("items"))).isEqualTo(Digests.of(table().select("items")));
    assertThat(volume.runsRead()).isEqualTo(2);
  }

  @Test
  void damageToAnyByteIsFound() {
    byte[] sound = Samples.bytes(table().head(5), 64);
    for (int at = 0; at < sound.length; at += 7) {
      byte[] damaged = sound.clone();
      damaged[at] ^= 1;
      assertThatThrownBy(() -> VolumeCheck.verify(Samples.open(damaged)))
          .as("byte %d", at)
          .isInstanceOf(QuireException.class);
    }
  }
}
