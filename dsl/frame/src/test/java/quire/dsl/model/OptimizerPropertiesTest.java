package quire.dsl.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.optimize.Optimizer;

/** The optimiser changes no row and no order, and adds no error. {@code quire.trials} adds more. */
class OptimizerPropertiesTest {
  private static final int TRIALS = 600 * Integer.getInteger("quire.trials", 1);

  @Test
  void aChainGivesTheSameRowsOptimisedAndAsWritten() {
    AtomicInteger withRows = new AtomicInteger();
    AtomicInteger failing = new AtomicInteger();
    for (long trial = 0; trial < TRIALS; trial++) {
      long seed = trial * 0x9E3779B97F4A7C15L;
      Dice.roll(
          seed,
          dice -> {
            Optimizer.enable(false);
            Optional<List<String>> written = new Chains(seed, true).outcome();
            Optimizer.enable(true);
            Optional<List<String>> optimised = new Chains(seed, true).outcome();
            written.ifPresentOrElse(
                rows -> assertThat(optimised).as("seed %d", seed).contains(rows),
                failing::incrementAndGet);
            written.filter(rows -> rows.size() > 1).ifPresent(rows -> withRows.incrementAndGet());
          });
    }
    assertThat(withRows).hasValueGreaterThan(TRIALS / 5);
    assertThat(failing).hasValueGreaterThan(TRIALS / 50);
  }

  @Test
  void aChainGivesTheSameRowsWholeAndAPieceAtATime() {
    AtomicInteger compared = new AtomicInteger();
    for (long trial = 0; trial < TRIALS; trial++) {
      long seed = trial * 0x9E3779B97F4A7C15L;
      Dice.roll(
          seed,
          dice -> {
            Optional<List<String>> whole = new Chains(seed, true).outcome();
            new Tuning(Tuning.batch(), Tuning.block(), dice.pick(List.of(7, 16, 25))).install();
            try {
              Optional<List<String>> pieces = new Chains(seed, true).outcome();
              // A piece is aggregated or sorted whole, which may meet an error that no read would.
              if (whole.isPresent() && pieces.isPresent()) {
                assertThat(pieces.get()).as("seed %d", seed).hasSameSizeAs(whole.get());
                for (int i = 0; i < whole.get().size(); i++) {
                  // An aggregate that fails in one group fails in all that are tallied with it.
                  if (!whole.get().get(i).startsWith("{unreadable")) {
                    assertThat(pieces.get().get(i))
                        .as("seed %d", seed)
                        .isEqualTo(whole.get().get(i));
                  }
                }
                compared.incrementAndGet();
              }
            } catch (TooManyRows e) {
              // One row of so small a piece can have more matches than a piece holds.
              assertThat(e).hasMessageContaining("join");
            }
          });
    }
    assertThat(compared).hasValueGreaterThan(TRIALS * 3 / 4);
  }
}
