package quire.dsl.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Texts;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Grouped;
import quire.dsl.Quire;
import quire.dsl.SortOrder;

/** The verbs that work by key, each applied to a frame and to its model. */
public final class GroupSteps {
  private GroupSteps() {}

  public static Pair aggregate(Dice dice, Pair in) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 0, 4);
    List<Model> groups = model.groups(keys);
    Model expected = keysOf(model, keys);
    List<Expr> aggregates = new ArrayList<>();
    for (int i = dice.below(3); i >= 0; i--) {
      Reduction reduction = Reduction.pick(dice, model);
      String name = RowSteps.fresh(dice);
      aggregates.add(reduction.expression().as(name));
      expected =
          expected.with(
              name, reduction.type(), group -> reduction.function().apply(groups.get(group)));
    }
    return new Pair(in.frame().groupBy(array(keys)).agg(aggregates), expected);
  }

  public static Pair subtotals(Dice dice, Pair in) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 1, 3);
    boolean cube = dice.flip();
    Reduction reduction = Reduction.pick(dice, model);
    List<List<Object>> rows = new ArrayList<>();
    for (long mask = 0; mask < 1 << keys.size(); mask = cube ? mask + 1 : 2 * mask + 1) {
      long absent = mask;
      List<String> set =
          keys.stream()
              .filter(key -> (absent >> (keys.size() - 1 - keys.indexOf(key)) & 1) == 0)
              .toList();
      for (Model group : model.groups(set)) {
        List<Object> row = new ArrayList<>();
        keys.forEach(key -> row.add(set.contains(key) ? group.column(key).get(0) : null));
        rows.add(Model.concat(row, Arrays.asList(reduction.function().apply(group), mask)));
      }
    }
    Grouped grouped = in.frame().groupBy(array(keys));
    Expr[] values = {reduction.expression().as("value"), Quire.grouping(array(keys))};
    return new Pair(
        cube ? grouped.cube(values) : grouped.rollup(values),
        new Model(
            Model.concat(
                model.select(keys).fields(),
                List.of(Field.of("value", reduction.type()), Field.of("grouping", DataType.LONG))),
            rows));
  }

  public static Pair broadcast(Dice dice, Pair in) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 0, 2);
    Reduction reduction = Reduction.pick(dice, model);
    Map<List<Object>, Object> results = new HashMap<>();
    for (Model group : model.rows().isEmpty() ? List.<Model>of() : model.groups(keys)) {
      results.put(model.key(group.rows().get(0), keys), reduction.function().apply(group));
    }
    String name = RowSteps.fresh(dice);
    return new Pair(
        in.frame().with(reduction.expression().over(array(keys)).as(name)),
        model.with(name, reduction.type(), i -> results.get(model.key(model.rows().get(i), keys))));
  }

  public static Pair distinct(Dice dice, Pair in) {
    List<String> keys = dice.some(in.model().names(), 1, 5);
    return new Pair(
        in.frame().distinct(array(keys)),
        in.model()
            .withRows(in.model().groups(keys).stream().map(group -> group.rows().get(0)).toList()));
  }

  public static Pair top(Dice dice, Pair in) {
    List<String> keys = dice.some(in.model().names(), 0, 2);
    List<String> by = dice.some(in.model().names(), 1, 2);
    List<Boolean> descending = by.stream().map(key -> dice.flip()).toList();
    int count = dice.pick(List.of(0, 1, 2, 3, 20));
    Grouped grouped = in.frame().groupBy(array(keys));
    SortOrder[] order = RowSteps.orders(by, descending);
    return new Pair(
        dice.below(5) == 0
            ? grouped.apply(group -> group.sort(order).head(count))
            : grouped.top(count, order),
        in.model()
            .withRows(
                in.model().groups(keys).stream()
                    .flatMap(group -> group.sort(by, descending).rows().stream().limit(count))
                    .toList()));
  }

  public static Pair pivot(Dice dice, Pair in) {
    Model model = in.model();
    List<String> down = dice.some(model.names(), 0, 2);
    List<String> across = dice.some(model.names(), 1, 2);
    List<Model> rows = model.groups(down);
    List<Reduction> reductions =
        Stream.generate(() -> Reduction.pick(dice, model)).limit(1 + dice.below(2)).toList();
    Model expected = keysOf(model, down);
    for (Model column : model.groups(across)) {
      List<Object> key = model.key(column.rows().get(0), across);
      for (int r = 0; r < reductions.size(); r++) {
        Reduction reduction = reductions.get(r);
        expected =
            expected.with(
                label(column, across) + (reductions.size() > 1 ? "_r" + r : ""),
                reduction.type(),
                i -> {
                  List<List<Object>> cell =
                      rows.get(i).rows().stream()
                          .filter(row -> model.key(row, across).equals(key))
                          .toList();
                  return cell.isEmpty() ? null : reduction.function().apply(model.withRows(cell));
                });
      }
    }
    Expr[] aggregates =
        IntStream.range(0, reductions.size())
            .mapToObj(r -> reductions.get(r).expression().as("r" + r))
            .toArray(Expr[]::new);
    return orClash(
        in, expected, () -> in.frame().groupBy(array(down)).pivot(array(across)).agg(aggregates));
  }

  public static Pair spread(Dice dice, Pair in) {
    Model model = in.model();
    List<String> across = dice.some(model.names(), 1, 2);
    List<String> values = dice.some(model.names(), 1, 2);
    Model expected = model.drop(Model.concat(across, values));
    for (Model column : model.groups(across)) {
      List<Object> key = model.key(column.rows().get(0), across);
      for (String value : values) {
        List<Object> cells = model.column(value);
        expected =
            expected.with(
                label(column, across) + (values.size() > 1 ? "_" + value : ""),
                model.type(value),
                i -> model.key(model.rows().get(i), across).equals(key) ? cells.get(i) : null);
      }
    }
    return orClash(in, expected, () -> in.frame().pivot(array(across)).values(array(values)));
  }

  private static Pair orClash(Pair in, Model expected, Supplier<Frame> pivot) {
    if (Set.copyOf(expected.names()).size() < expected.names().size()) {
      assertThatThrownBy(pivot::get).hasMessageContaining("Two columns would be named");
      return in;
    }
    return new Pair(pivot.get(), expected);
  }

  private static String label(Model group, List<String> keys) {
    return group.pick(group.rows().get(0), keys).stream()
        .map(Texts::of)
        .collect(Collectors.joining("_"));
  }

  private static Model keysOf(Model model, List<String> keys) {
    return new Model(
        model.select(keys).fields(),
        model.groups(keys).stream()
            .map(group -> keys.isEmpty() ? List.of() : model.pick(group.rows().get(0), keys))
            .toList());
  }

  static String[] array(List<String> names) {
    return names.toArray(String[]::new);
  }
}
