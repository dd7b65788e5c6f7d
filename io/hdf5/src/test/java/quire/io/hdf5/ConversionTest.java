package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.io.Formats;

class ConversionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT          | 127                           | BYTE         | 127                           | true
          INT          | -325847                       | SHORT        | -32768                        | false
          INT          | 1                             | BOOL         | true                          | true
          INT          | -2                            | BOOL         | true                          | false
          BOOL         | true                          | DOUBLE       | 1.0                           | true
          LONG         | 1000                          | DECIMAL(4,2) | 99.99                         | false
          DOUBLE       | 3.0                           | INT          | 3                             | true
          DOUBLE       | -3.7                          | INT          | -3                            | false
          DOUBLE       | 9.223372036854775808e18       | LONG         | 9223372036854775807           | false
          DOUBLE       | -Infinity                     | BYTE         | -128                          | false
          DOUBLE       | NaN                           | INT          | null                          | false
          DOUBLE       | 0.1                           | FLOAT        | 0.1                           | true
          DOUBLE       | 1e300                         | FLOAT        | 3.4028235e+38                 | false
          DOUBLE       | Infinity                      | FLOAT        | Infinity                      | true
          DOUBLE       | 0.1                           | DECIMAL(30,2)| 0.10                          | true
          DATE         | 2020-02-29                    | INSTANT      | 2020-02-29T00:00:00Z          | true
          DATETIME     | 1969-12-31T23:59:59.5         | DATE         | 1969-12-31                    | true
          DATETIME     | 1969-12-31T23:59:59.5         | TIME         | 23:59:59.500                  | true
          DATETIME(ns) | 2020-01-01T00:00:00.000001999 | DATETIME     | 2020-01-01T00:00:00.000001    | true
          DATETIME     | 3000-01-01T00:00:00           | DATETIME(ns) | 2262-04-11T23:47:16.854775807 | false
          """)
  void convertsOrClamps(String from, String text, String to, String expected, boolean fits) {
    DataType type = DataType.parse(from);
    Object value =
        switch (TypeKind.of(type)) {
          case BOOL -> Boolean.valueOf(text);
          case DOUBLE -> Double.valueOf(text);
          case DATE -> LocalDate.parse(text);
          case DATETIME -> LocalDateTime.parse(text);
          default -> Long.valueOf(text);
        };
    Path file = folder.resolve("x.h5");
    Formats.write(Cursor.of(Column.of("old", type, Arrays.asList(null, value))), file);
    Hdf5 format = Hdf5.format().schema(Schema.of(Field.of("new", DataType.parse(to))));

    assertThat(Formats.read(file, format.clamp()).column("new").map(Texts::of))
        .containsExactly("null", expected);
    Series<String> strict = Formats.read(file, format).column("new").map(Texts::of);
    if (fits) {
      assertThat(strict).containsExactly("null", expected);
    } else {
      assertThatThrownBy(strict::toList)
          .hasMessageContainingAll("row 1", "'old'", "does not fit " + to);
    }
  }

  @Test
  void readsALargeUint64AsAnotherType() {
    Path file = Fixtures.file("cases/types.h5");
    Hdf5 format = Hdf5.dataset("/ulong_too_big");
    assertThat(Formats.read(file, format.clamp()).column(0).toLongArray())
        .containsExactly(1, Long.MAX_VALUE);
    assertThat(Formats.read(file, format.schema(one(DataType.DOUBLE))).column(0).toDoubleArray())
        .containsExactly(1, 0x1p63);
    assertThat(Formats.read(file, format.schema(one(DataType.decimal(20, 0)))).column(0).get(1))
        .isEqualTo(new BigDecimal("9223372036854775808"));
  }

  @Test
  void readsTextThatIsNotUtf8AsBinary() {
    Cursor latin =
        Formats.read(
            Fixtures.file("more/old.h5"), Hdf5.dataset("/latin").schema(one(DataType.BINARY)));
    assertThat(latin.column(0).get(1)).isEqualTo(new byte[] {(byte) 0xE9});
  }

  @Test
  void convertsPandasColumns() {
    Schema schema = Schema.of(Field.of("key", DataType.STRING), Field.of("n", DataType.BYTE));
    assertThat(
            Fixtures.rows(
                Formats.read(
                    Fixtures.file("cases/pandas_table.h5"),
                    Hdf5.dataset("series").schema(schema).rows(2, 3))))
        .containsExactly(List.of("z", (byte) 9));
  }

  @Test
  void refusesASchemaThatCannotApply() {
    Path file = Fixtures.file("cases/types.h5");
    assertThatThrownBy(() -> Formats.read(file, Hdf5.dataset("/half").schema(one(DataType.DATE))))
        .hasMessageContaining("cannot become DATE");
    assertThatThrownBy(() -> Formats.read(file, Hdf5.dataset("/enum").schema(one(DataType.STRING))))
        .hasMessageContaining("has 2 columns");
  }

  private static Schema one(DataType type) {
    return Schema.of(Field.of("x", type));
  }
}
