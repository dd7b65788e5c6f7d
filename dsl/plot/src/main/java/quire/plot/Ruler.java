package quire.plot;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.dsl.internal.render.Terminal;
import quire.plot.Ticks.Tick;

/**
 * The labels that an axis can have. Their places are shares of its length.
 *
 * @param ticks gives about so many of them, or fewer
 * @param cells the number of categories, or 0 for a range
 * @param named whether the categories have no order that would let a reader guess a missing label
 */
record Ruler(IntFunction<List<Tick>> ticks, int cells, boolean named) {
  private static final int LONGEST_LABEL = 24;

  static Ruler of(Axis axis) {
    return new Ruler(
        most ->
            Ticks.of(axis, most).stream()
                .map(tick -> new Tick(axis.share(tick.at()), tick.label()))
                .toList(),
        0,
        false);
  }

  /** Returns the ruler of categories that have no order. */
  static Ruler ofNames(List<String> labels) {
    int size = labels.size();
    return new Ruler(
        most ->
            IntStream.iterate(0, i -> i < size, i -> i + (size + most - 1) / most)
                .mapToObj(
                    i -> new Tick((i + 0.5) / size, Terminal.fit(labels.get(i), LONGEST_LABEL)))
                .toList(),
        size,
        true);
  }

  /**
   * Returns the ruler of ascending numbers or times. Where not all fit, it keeps the round ones.
   */
  static Ruler ofValues(List<String> labels, List<Double> positions, DataType type) {
    int size = labels.size();
    Ruler all = ofNames(labels);
    Axis axis = new Axis(type, positions.get(0), positions.get(size - 1)).padded(0);
    return new Ruler(
        most -> {
          List<Tick> round = most < size ? Ticks.of(axis, most) : List.of();
          List<Tick> present =
              round.stream()
                  .filter(tick -> positions.contains(tick.at()))
                  .map(tick -> new Tick((positions.indexOf(tick.at()) + 0.5) / size, tick.label()))
                  .toList();
          return present.size() >= Math.max(2, round.size() / 2) ? present : all.ticks.apply(most);
        },
        size,
        false);
  }

  /**
   * Returns as many labels as fit along some pixels.
   *
   * @param usual the pixels between the labels of a range
   * @param room the pixels that a label needs along the axis
   */
  List<Tick> fitted(double pixels, int usual, ToDoubleFunction<String> room) {
    int wished = cells > 0 ? cells : Math.max(6, (int) (pixels / usual));
    for (int most = wished; most > 1; most--) {
      List<Tick> some = ticks.apply(most);
      if (IntStream.range(1, some.size())
          .allMatch(
              i ->
                  2 * pixels * (some.get(i).at() - some.get(i - 1).at())
                      >= room.applyAsDouble(some.get(i).label())
                          + room.applyAsDouble(some.get(i - 1).label()))) {
        if (!some.isEmpty()) {
          return some;
        }
      }
    }
    List<Tick> few = ticks.apply(wished);
    return few.isEmpty() ? few : List.of(few.get(few.size() / 2));
  }
}
