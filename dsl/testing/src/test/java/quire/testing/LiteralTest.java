package quire.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;
import static quire.testing.QuireTesting.literal;
import static quire.testing.QuireTesting.table;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import quire.core.Cursor;

class LiteralTest {
  static final String EVERY_TYPE =
      "a:BOOL | b:BYTE | c:SHORT | d:INT | e:LONG | f:FLOAT | g:DOUBLE | h:DECIMAL(9,2)"
          + " | i:DECIMAL(38,38) | j:STRING | k:BINARY | l:DATE | m:TIME | n:DATETIME"
          + " | o:DATETIME(ns) | p:INSTANT | \"q: | r\":INSTANT(ns)";

  @Test
  void infersTypesUnlessTheyAreGiven() {
    Cursor table =
        table(
            """
            n    | x   | zip | word | day        | at                     | none | small:BYTE | no
            1    | 1   | 007 | 1d   | 2024-02-29 | 2024-01-01T01:00+01:00 | null | 3          | "1"

            null | NaN | 12  | 2    | null       | 2024-01-01 00:00:00Z   | null | null       | 2
            """);
    assertThatFrame(table)
        .hasSchema(
            "n:LONG | x:DOUBLE | zip:STRING | word:STRING | day:DATE | at:INSTANT | none:STRING"
                + " | small:BYTE | no:STRING");
    assertThat(table.column("at").toList()).containsOnly(Instant.parse("2024-01-01T00:00:00Z"));
    assertThat(table.column("n").toList()).containsExactly(1L, null);
  }

  @Test
  void quotesKeepText() {
    assertThat(table("s\n\"\"\n\"null\"\n\" a|b \"\n\"x\\n\\\"\"\n5\" nail").column(0).toList())
        .containsExactly("", "null", " a|b ", "x\n\"", "5\" nail");
  }

  @Test
  void mistakesNameTheirLine() {
    assertThatThrownBy(() -> table("a | b\n1 | 2\n3")).hasMessageContainingAll("Line 3", "1 cell");
    assertThatThrownBy(() -> table("a:BYTE\n300")).hasMessageContainingAll("Line 2", "BYTE", "300");
    assertThatThrownBy(() -> table("a:DECIMAL(3,1)\n0.25")).hasMessageContaining("cannot hold");
    assertThatThrownBy(() -> table("a | b\n1 |")).hasMessageContaining("write null");
    assertThatThrownBy(() -> table("a\n\"open")).hasMessageContaining("quotes");
    assertThatThrownBy(() -> table("a:LONGG")).hasMessageContaining("Unknown type");
  }

  @Test
  void everyValueSurvivesItsLiteral() {
    Cursor frame = generate(EVERY_TYPE).nulls(0.1).edges(0.5).rows(400);
    Cursor back = table(literal(frame));
    assertThat(back.schema()).isEqualTo(frame.schema());
    assertThat(back.toList()).isEqualTo(frame.toList());
  }
}
