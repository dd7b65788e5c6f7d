package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;

class DescribeTest {
  private static Column column(int n, int rows) {
    DataType type = List.of(DataType.LONG, DataType.DOUBLE, DataType.STRING).get(n % 3);
    return Column.of(
        "c" + n,
        type,
        Series.of(
            rows,
            row ->
                (row + 1) * n % 7 == 0
                    ? null
                    : List.<Object>of(
                            (long) row * n,
                            n % 5 == 0 ? n / (double) row : row + 0.5,
                            "s" + row % n)
                        .get(n % 3)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5})
  void manyColumnsAreDescribedAsEachIsAlone(int rows) {
    List<Column> columns = IntStream.range(0, 70).mapToObj(n -> column(n, rows)).toList();
    assertThat(Frame.of(Cursor.of(columns)).describe().toList())
        .isEqualTo(columns.stream().map(column -> Frame.of(column).describe().get(0)).toList());
  }
}
