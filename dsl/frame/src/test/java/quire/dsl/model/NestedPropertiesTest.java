package quire.dsl.model;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.collect;
import static quire.dsl.Quire.element;
import static quire.dsl.Quire.list;
import static quire.dsl.Quire.struct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Texts;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.ListFunctions;

/** Holds the verbs and functions of lists and structs to the model, however the lists are held. */
class NestedPropertiesTest {
  private static final int TRIALS = Integer.getInteger("quire.trials", 1);

  /** A function of a list that is not null, and of the row's number {@code n}. */
  private record Rule(
      Expr expression, DataType type, BiFunction<List<?>, Integer, Object> function) {}

  @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
  void functions(@ForAll Random seeds) {
    check(
        seeds,
        (dice, in) -> {
          Model model = in.model();
          Frame frame = in.frame();
          for (Rule rule : dice.some(rules(model.type("xs")), 3, 3)) {
            String name = "r" + model.fields().size();
            List<Object> lists = model.column("xs");
            List<Object> numbers = model.column("n");
            frame = frame.with(rule.expression.as(name));
            model =
                model.with(
                    name,
                    rule.type,
                    row ->
                        lists.get(row) == null
                            ? null
                            : rule.function.apply(
                                (List<?>) lists.get(row), (Integer) numbers.get(row)));
          }
          return new Pair(frame, model);
        });
  }

  @Property(seed = "2", tries = 120, shrinking = ShrinkingMode.OFF)
  void explode(@ForAll Random seeds) {
    check(
        seeds,
        (dice, in) -> {
          boolean outer = dice.flip();
          boolean both = dice.flip();
          DataType element = in.model().type("xs").element();
          List<List<Object>> rows = new ArrayList<>();
          for (List<Object> row : in.model().rows()) {
            List<?> list = row.get(0) == null ? List.of() : (List<?>) row.get(0);
            List<?> all = list.isEmpty() && outer ? Model.nulls(1) : list;
            for (int i = 0; i < all.size(); i++) {
              rows.add(Arrays.asList(all.get(i), row.get(1), all.get(all.size() - 1 - i)));
            }
          }
          Model model =
              new Model(
                  List.of(
                      Field.of("xs", element),
                      Field.of("n", DataType.INT),
                      Field.of("ys", element)),
                  rows);
          String[] names = both ? new String[] {"xs", "ys"} : new String[] {"xs"};
          Frame frame = both ? in.frame().with(col("xs").list().reverse().as("ys")) : in.frame();
          return new Pair(
              outer ? frame.explodeOuter(names) : frame.explode(names),
              both ? model : model.drop(List.of("ys")));
        });
  }

  @Property(seed = "3", tries = 60, shrinking = ShrinkingMode.OFF)
  void collectAndBuild(@ForAll Random seeds) {
    check(
        seeds,
        (dice, in) -> {
          DataType type = in.model().type("xs");
          List<List<Object>> rows =
              in.model().groups(List.of("n")).stream()
                  .map(group -> Arrays.asList(group.column("n").get(0), group.column("xs")))
                  .toList();
          Frame collected =
              in.frame()
                  .select(struct(col("n"), list(col("xs"), null)))
                  .unnest("struct")
                  .groupBy("n")
                  .agg(collect(struct(col("xs").list().get(0))).field("xs").as("all"));
          return new Pair(
              collected,
              new Model(
                  List.of(Field.of("n", DataType.INT), Field.of("all", DataType.list(type))),
                  rows));
        });
  }

  private static List<Rule> rules(DataType type) {
    ListFunctions xs = col("xs").list();
    DataType element = type.element();
    Comparator<Object> order = Model::compare;
    return List.of(
        new Rule(xs.length(), DataType.INT, (list, n) -> list.size()),
        new Rule(xs.get(1), element, (list, n) -> get(list, 1)),
        new Rule(xs.get(col("n")), element, NestedPropertiesTest::get),
        new Rule(
            xs.slice(col("n")),
            type,
            (list, n) ->
                list.subList(
                    n < 0 ? Math.max(0, list.size() + n) : Math.min(n, list.size()), list.size())),
        new Rule(
            xs.sort(),
            type,
            (list, n) -> list.stream().sorted(Comparator.nullsLast(order)).toList()),
        new Rule(
            xs.sortDescending(),
            type,
            (list, n) -> list.stream().sorted(Comparator.nullsLast(order.reversed())).toList()),
        new Rule(
            xs.distinct(),
            type,
            (list, n) -> {
              Set<Object> seen = new HashSet<>();
              return list.stream().filter(each -> seen.add(Model.key(each))).toList();
            }),
        new Rule(xs.min(), element, (list, n) -> present(list).min(order).orElse(null)),
        new Rule(xs.max(), element, (list, n) -> present(list).max(order).orElse(null)),
        new Rule(
            xs.indexOf(xs.get(-1)),
            DataType.INT,
            (list, n) ->
                get(list, -1) == null
                    ? null
                    : list.stream().map(Model::key).toList().indexOf(Model.key(get(list, -1)))),
        new Rule(
            xs.join("|"),
            DataType.STRING,
            (list, n) -> present(list).map(Texts::of).collect(Collectors.joining("|"))),
        new Rule(xs.concat(col("xs")), type, (list, n) -> Model.concat(list, list)),
        new Rule(
            xs.map(element().isNull()).list().sum(),
            DataType.LONG,
            (list, n) -> list.isEmpty() ? null : (Object) (list.size() - present(list).count())),
        new Rule(
            xs.map(list(element(), element())).list().flatten().list().length(),
            DataType.INT,
            (list, n) -> 2 * list.size()),
        new Rule(
            xs.filter(element().isNotNull().or(col("n").gt(0))),
            type,
            (list, n) -> n > 0 ? list : present(list).toList()));
  }

  private static Object get(List<?> list, int position) {
    int at = position < 0 ? position + list.size() : position;
    return at < 0 || at >= list.size() ? null : list.get(at);
  }

  private static Stream<?> present(List<?> list) {
    return list.stream().filter(Objects::nonNull);
  }

  private static void check(Random seeds, BiFunction<Dice, Pair, Pair> step) {
    for (int trial = 0; trial < TRIALS; trial++) {
      Dice.roll(
          seeds.nextLong(),
          dice -> {
            Model model =
                dice.table(List.of(Field.of("xs", DataType.list(dice.pick(Dice.TYPES)))))
                    .with("n", DataType.INT, row -> dice.below(7) - 3);
            Pair in = Pair.of(dice, model);
            if (dice.flip()) {
              in =
                  new Pair(
                      in.frame().filter(col("n").ne(1)),
                      model.withRows(
                          model.rows().stream().filter(row -> !row.get(1).equals(1)).toList()));
            }
            if (dice.below(3) == 0) {
              in = new Pair(in.frame().sort("n"), in.model().sort(List.of("n"), List.of(false)));
            }
            step.apply(dice, in).check();
          });
    }
  }
}
