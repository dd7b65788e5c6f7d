package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** What is computed of the rows of a moving window. It skips those with a null operand. */
public abstract class Measure {
  Measure() {}

  /** One thread's way to compute the windows of a portion, one after another. */
  interface Measurer {
    default void start(Portion portion) {}

    /** Adds the result of one position, or null if its window has fewer values than the least. */
    void add(long position, long start, long end, int least, WindowOutput out);
  }

  /**
   * A measure of some operands.
   *
   * @param inputs the first columns of the lineup
   * @param measurers gives the maker of each thread's measurer
   */
  record Recipe(
      DataType type,
      List<Vector> inputs,
      BiFunction<Lineup, Reach, Supplier<Measurer>> measurers) {}

  /** Checks the operands. */
  abstract Recipe recipe(List<Named> operands);

  /** Returns whether it may throw on operands like these, or runs a user's code. */
  boolean mayFail(Named operand) {
    return false;
  }

  final Vector over(WindowGroups groups, List<Named> operands, Reach reach, int least) {
    Recipe recipe = recipe(operands);
    return groups.sweep(
        recipe.type,
        rows -> {
          Supplier<Measurer> measurers = recipe.measurers.apply(rows, reach);
          return () -> {
            Measurer measurer = measurers.get();
            Reach.Bounds bounds = reach.bounds(rows);
            return (portion, out) -> {
              bounds.find(portion);
              measurer.start(portion);
              for (int i = 0; i < portion.size(); i++) {
                if (bounds.starts[i] == Reach.NONE) {
                  out.addNulls(1);
                } else {
                  measurer.add(portion.first() + i, bounds.starts[i], bounds.ends[i], least, out);
                }
              }
            };
          };
        },
        Stream.concat(recipe.inputs.stream(), reach.inputs.stream()).toList());
  }
}
