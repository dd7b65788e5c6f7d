package quire.dsl.model;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import quire.core.internal.optimize.Optimizer;

/**
 * Holds each verb, and chains of them, to the model. The property {@code quire.trials} adds more.
 */
class VerbPropertiesTest {
  private static final int TRIALS = Integer.getInteger("quire.trials", 1);
  private static final List<BiFunction<Dice, Pair, Pair>> ROW_STEPS =
      List.of(
          RowSteps::select,
          RowSteps::slice,
          RowSteps::filter,
          RowSteps::with,
          RowSteps::combine,
          RowSteps::beside);
  private static final List<BiFunction<Dice, Pair, Pair>> KEY_STEPS =
      List.of(
          RowSteps::sort, GroupSteps::distinct, GroupSteps::top, JoinSteps::join, JoinSteps::asOf);
  // Rounding may differ from the model's, so what these compute is not used as a key afterwards.
  private static final List<BiFunction<Dice, Pair, Pair>> LAST_STEPS =
      List.of(
          GroupSteps::aggregate,
          GroupSteps::aggregate,
          GroupSteps::broadcast,
          GroupSteps::subtotals,
          GroupSteps::pivot,
          GroupSteps::spread,
          TimeSteps::resample);

  @Property(seed = "1", tries = 150, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void rowVerbs(@ForAll Random seeds) {
    check(seeds, dice -> List.of(dice.pick(ROW_STEPS)));
  }

  @Property(seed = "2", tries = 200, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void verbsByKey(@ForAll Random seeds) {
    check(seeds, dice -> List.of(dice.pick(KEY_STEPS)));
  }

  @Property(seed = "5", tries = 300, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void rangeJoins(@ForAll Random seeds) {
    check(seeds, dice -> List.of(RangeSteps::join));
  }

  @Property(seed = "6", tries = 200, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void setsAndShapes(@ForAll Random seeds) {
    check(seeds, dice -> List.of(dice.pick(ShapeSteps.ALL)));
  }

  @Property(seed = "3", tries = 250, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void aggregates(@ForAll Random seeds) {
    check(seeds, dice -> List.of(dice.pick(LAST_STEPS)));
  }

  @Property(seed = "4", tries = 150, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void chains(@ForAll Random seeds) {
    check(
        seeds,
        dice ->
            Model.concat(
                dice.some(Model.concat(ROW_STEPS, KEY_STEPS), 2, 4), dice.some(LAST_STEPS, 0, 1)));
  }

  private static void check(
      Random seeds, Function<Dice, List<BiFunction<Dice, Pair, Pair>>> steps) {
    long seed = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
      // Each chain runs with the optimiser, and then without it.
      seed = trial % 2 == 0 ? seeds.nextLong() : seed;
      Optimizer.enable(trial % 2 == 0);
      Dice.roll(
          seed,
          dice -> {
            Pair pair = Pair.of(dice, dice.table("k"));
            for (BiFunction<Dice, Pair, Pair> step : steps.apply(dice)) {
              pair =
                  step.apply(
                      dice, pair.model().rows().size() > 300 ? RowSteps.slice(dice, pair) : pair);
            }
            pair.check();
          });
    }
  }
}
