package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.store.Encoding;
import quire.core.internal.vector.Table;

/** Holds the stored format still: a failure here means that old files no longer read as before. */
class FormatTest {
  private final VolumeReader volume = Samples.open(Fixture.stored());
  private final Table table = volume.table();

  @Test
  void theVersion1FixtureHasItsValuesAndDigest() {
    assertThat(table.schema()).isEqualTo((Object) Fixture.table().schema());
    assertThat(Samples.cells(table)).isEqualTo(Samples.cells(Fixture.table()));
    assertThat(table.storedDigest())
        .contains("00f32d4f01eb9f4445c2ab80ff806fca460107891f4582333b45642d532e96d2");
    VolumeCheck.verify(volume);
  }

  @Test
  void theFixtureCoversEveryKindAndEncoding() {
    assertThat(table.schema().types().stream().map(TypeKind::of))
        .containsAll(EnumSet.range(TypeKind.BOOL, TypeKind.INSTANT));
    List<Entry> entries =
        table.vectors().stream()
            .map(vector -> ((VolumeColumn) vector).blocks())
            .flatMap(column -> IntStream.range(0, volume.root.blocks()).mapToObj(column::entry))
            .toList();
    assertThat(entries.stream().map(entry -> entry.shape().encoding())).contains(Encoding.values());
    assertThat(entries).anyMatch(Entry::plain).anyMatch(entry -> entry.buckets() > 0);
    assertThat(entries).anyMatch(entry -> entry.zone().lower() != null && !entry.plain());
  }

  @Test
  void theReportShowsBlocksEncodingsAndStatistics() {
    Table small =
        Samples.of("day", DataType.DATE, 300, i -> i == 7 ? null : LocalDate.ofEpochDay(i));
    assertThat(VolumeReport.of(Samples.open(Samples.bytes(small, 299))).replaceAll(" +", " "))
        .contains(
            "rows 300",
            "blocks 2 of up to 299 rows",
            "digest " + Digests.of(small),
            "day DATE 752 1 1970-01-01 1970-10-27 1 two-bytes, 1 constant");
  }
}
