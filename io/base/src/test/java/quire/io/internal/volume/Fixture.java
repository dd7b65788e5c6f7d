package quire.io.internal.volume;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;

/** The content of version-1.isam: every type, in blocks that between them take every encoding. */
final class Fixture {
  static final int BLOCK_ROWS = 16;

  private Fixture() {}

  static Table table() {
    List<Field> fields =
        Samples.TYPES.stream()
            .map(
                type ->
                    Field.of(type.toString(), type).withMetadata("note", "µ " + TypeKind.of(type)))
            .toList();
    return Columns.ofRows(
        Schema.of(fields),
        Series.of(
            7 * BLOCK_ROWS + 5,
            row -> Samples.TYPES.stream().map(type -> value(type, row)).toList()));
  }

  private static Object value(DataType type, int row) {
    int block = row / BLOCK_ROWS;
    long step = new long[] {0, 0, 1, 0, 1001, 40_000_003, 0x1E3779B97F4A7C15L, 11}[block];
    boolean missing = block == 0 || (block > 2 && row % 5 == 0);
    return missing ? null : Samples.value(type, (row % BLOCK_ROWS - 3) * step + 2 * block - 3);
  }

  static byte[] stored() {
    try (InputStream in = Fixture.class.getResourceAsStream("version-1.isam")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
