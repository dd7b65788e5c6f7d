package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.io.FixedWidth;

/** Rebuilds a volume that Columnar made, from the text that it made it of. */
class ClassicRebuildTest {
  @Test
  void fillGapsPivotAndFillNullGiveTheSameBytes(@TempDir Path folder) throws IOException {
    Path cases = Path.of(System.getProperty("quire.shared", "absent"), "cases", "classic");
    assumeTrue(Files.exists(cases));
    FixedWidth layout =
        FixedWidth.format()
            .field("date", 0, 10, DataType.DATE)
            .field("channel", 10, 84, DataType.STRING)
            .field("delivered", 84, 124, DataType.FLOAT)
            .field("ret", 124, 164, DataType.FLOAT);
    Frame wide =
        Quire.read(cases.resolve("caven20.fwf"), layout)
            .fillGaps("date", Period.ofDays(1))
            .pivot("channel")
            .values("delivered", "ret");
    Frame filled =
        wide.with(
            wide.drop("date").schema().names().stream()
                .map(name -> Quire.col(name).fillNull(0f))
                .toArray(Expr[]::new));

    filled.write(folder.resolve("ninety.bin"));
    assertThat(Files.readAllBytes(folder.resolve("ninety.bin")))
        .isEqualTo(Files.readAllBytes(cases.resolve("ninety.bin")));
  }
}
