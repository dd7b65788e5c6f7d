package quire.dsl.model;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * Holds functions, windows and model inputs to the model. The property {@code quire.trials} adds
 * more.
 */
class FunctionPropertiesTest {
  private static final int TRIALS = Integer.getInteger("quire.trials", 1);

  @Property(seed = "11", tries = 300, shrinking = ShrinkingMode.OFF)
  void functionsOfOneRow(@ForAll Random seeds) {
    check(
        seeds,
        List.of(
            ValueSteps::text,
            ValueSteps::number,
            ValueSteps::throughText,
            ValueSteps::time,
            ValueSteps::choice));
  }

  @Property(seed = "12", tries = 300, shrinking = ShrinkingMode.OFF)
  void windows(@ForAll Random seeds) {
    check(
        seeds,
        List.of(
            WindowSteps::neighbours,
            WindowSteps::rank,
            WindowSteps::rolling,
            WindowSteps::rolling,
            WindowSteps::cumulative,
            WindowSteps::byTime,
            WindowSteps::smooth));
  }

  @Property(seed = "21", tries = 300, shrinking = ShrinkingMode.OFF)
  void measuresOfWindows(@ForAll Random seeds) {
    check(
        seeds,
        List.of(
            MeasureSteps::rolling,
            MeasureSteps::rolling,
            MeasureSteps::shares,
            MeasureSteps::sessions));
  }

  @Property(seed = "22", tries = 200, shrinking = ShrinkingMode.OFF)
  void calendars(@ForAll Random seeds) {
    check(
        seeds, List.of(CalendarSteps::buckets, CalendarSteps::units, CalendarSteps::businessDays));
  }

  @Property(seed = "13", tries = 150, shrinking = ShrinkingMode.OFF)
  void modelInputs(@ForAll Random seeds) {
    check(
        seeds,
        List.of(
            InputSteps::dropNulls,
            InputSteps::valueCounts,
            InputSteps::unpivot,
            InputSteps::lookUp,
            InputSteps::oneHot,
            InputSteps::scale,
            InputSteps::sample));
  }

  private static void check(Random seeds, List<BiFunction<Dice, Pair, Pair>> steps) {
    for (int trial = 0; trial < TRIALS; trial++) {
      Dice.roll(
          seeds.nextLong(),
          dice -> {
            Pair pair = Pair.of(dice, dice.table("k"));
            Pair result =
                dice.pick(steps)
                    .apply(dice, dice.below(4) == 0 ? RowSteps.filter(dice, pair) : pair);
            result.check();
            // Grouping trusts what a column says of its range and its dictionary.
            String last = result.model().names().get(result.model().names().size() - 1);
            if (!result.model().type(last).isFloating()) {
              result
                  .model()
                  .withRows(
                      result.model().groups(List.of(last)).stream()
                          .map(group -> group.rows().get(0))
                          .toList())
                  .assertMatches(
                      result.frame().distinct(last), "distinct " + result.frame().explain());
            }
          });
    }
  }
}
