package quire.dsl.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Join;
import quire.core.internal.data.Texts;
import quire.dsl.Frame;
import quire.dsl.MinMax;
import quire.dsl.OneHot;
import quire.dsl.Quire;
import quire.dsl.StandardScaler;

/** The verbs that prepare a model's inputs, each applied to a frame and to its model. */
public final class InputSteps {
  private InputSteps() {}

  public static Pair dropNulls(Dice dice, Pair in) {
    Model model = in.model();
    List<String> names = dice.some(model.names(), 0, 2);
    return new Pair(
        in.frame().dropNulls(GroupSteps.array(names)),
        model.withRows(
            model.rows().stream()
                .filter(
                    row ->
                        (names.isEmpty() ? row : model.pick(row, names))
                            .stream().allMatch(Objects::nonNull))
                .toList()));
  }

  public static Pair valueCounts(Dice dice, Pair in) {
    List<String> keys = dice.some(in.model().names(), 1, 2);
    List<Model> groups = in.model().groups(keys);
    return new Pair(
        in.frame().valueCounts(GroupSteps.array(keys)),
        in.model()
            .withRows(groups.stream().map(group -> group.rows().get(0)).toList())
            .select(keys)
            .with("count", DataType.LONG, i -> (long) groups.get(i).rows().size())
            .sort(List.of("count"), List.of(true)));
  }

  public static Pair unpivot(Dice dice, Pair in) {
    DataType type = dice.pick(Dice.TYPES);
    Model wide = ValueSteps.add(dice, ValueSteps.add(dice, in.model(), "x", type), "y", type);
    List<Model> parts =
        Stream.of("y", "x")
            .map(
                name ->
                    in.model()
                        .with("name", DataType.STRING, i -> name)
                        .with("value", type, wide.column(name)::get))
            .toList();
    return new Pair(
        dice.frame(wide).unpivot("y", "x"),
        parts.get(0).withRows(Model.concat(parts.get(0).rows(), parts.get(1).rows())));
  }

  public static Pair lookUp(Dice dice, Pair in) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 1, 3);
    List<String> given = keys.subList(0, 1 + dice.below(keys.size()));
    List<Object> key =
        model.rows().isEmpty() || dice.below(4) == 0
            ? given.stream().map(name -> dice.values(model.type(name)).get()).toList()
            : model.pick(dice.pick(model.rows()), given);
    return new Pair(
        in.frame().index(GroupSteps.array(keys)).get(key.toArray()),
        model.withRows(
            model.rows().stream()
                .filter(row -> model.key(row, given).equals(key.stream().map(Model::key).toList()))
                .toList()));
  }

  public static Pair oneHot(Dice dice, Pair in) {
    DataType type = dice.pick(Dice.TYPES);
    Model test = ValueSteps.add(dice, in.model(), "x", type);
    Model train = test.withRows(test.rows().subList(0, dice.below(test.rows().size() + 1)));
    List<Object> all =
        train.groups(List.of("x")).stream()
            .map(group -> group.column("x").get(0))
            .filter(Objects::nonNull)
            .sorted(Model::compare)
            .toList();
    int drop = all.isEmpty() ? 0 : dice.below(3);
    OneHot plain = OneHot.fit(dice.frame(train), "x").ignoreUnseen();
    OneHot encoder =
        OneHot.fromFrame(List.of(plain, plain.dropFirst(), plain.dropLast()).get(drop).toFrame());
    List<Object> values = test.column("x");
    Model expected = in.model();
    for (Object category : all.subList(drop == 1 ? 1 : 0, all.size() - (drop == 2 ? 1 : 0))) {
      expected =
          expected.with(
              "x_" + Texts.of(category),
              DataType.BYTE,
              i -> (byte) (Model.key(category).equals(Model.key(values.get(i))) ? 1 : 0));
    }
    Frame encoded = encoder.apply(dice.frame(test));
    expected.assertMatches(encoded, "encoded");
    Object zeros = drop == 0 ? null : all.get(drop == 1 ? 0 : all.size() - 1);
    return new Pair(
        encoder.invert(encoded),
        in.model()
            .with(
                "x",
                type,
                i ->
                    all.stream()
                        .filter(category -> Model.key(category).equals(Model.key(values.get(i))))
                        .findFirst()
                        .orElse(zeros)));
  }

  public static Pair scale(Dice dice, Pair in) {
    Model model =
        ValueSteps.add(
            dice,
            in.model(),
            "x",
            dice.pick(List.of(DataType.BYTE, DataType.INT, DataType.decimal(9, 2))));
    List<Object> values = model.column("x");
    double[] seen =
        values.stream()
            .filter(Objects::nonNull)
            .mapToDouble(x -> ((Number) x).doubleValue())
            .toArray();
    DoubleSummaryStatistics all = DoubleStream.of(seen).summaryStatistics();
    double range = all.getMax() - all.getMin();
    double deviation =
        Math.sqrt(
            DoubleStream.of(seen).map(x -> Math.pow(x - all.getAverage(), 2)).sum() / seen.length);
    Frame frame = dice.frame(model);
    MinMax minMax = MinMax.fromFrame(MinMax.fit(frame, "x").range(-1, 3).toFrame());
    StandardScaler standard = StandardScaler.fromFrame(StandardScaler.fit(frame, "x").toFrame());
    int kind = dice.below(3);
    DoubleUnaryOperator function =
        kind == 0
            ? x -> 4 * (x - all.getMin()) / (range == 0 ? 1 : range) - 1
            : kind == 1 ? x -> (x - all.getAverage()) / (range == 0 ? 1 : deviation) : x -> x;
    return new Pair(
        List.of(
                minMax.apply(frame),
                standard.apply(frame),
                minMax.invert(minMax.apply(frame)).with(Quire.col("x").round(3)))
            .get(kind),
        in.model()
            .with(
                "x",
                DataType.DOUBLE,
                i ->
                    values.get(i) == null
                        ? null
                        : (Object) function.applyAsDouble(((Number) values.get(i)).doubleValue())));
  }

  /** Any order of the rows will do, but the samples must follow from it. */
  public static Pair sample(Dice dice, Pair in) {
    Model model = in.model();
    long seed = dice.below(1000);
    List<Long> order =
        LongStream.of(in.frame().select(Quire.rowNumber()).shuffle(seed).column(0).toLongArray())
            .boxed()
            .toList();
    assertThat(order)
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, model.rows().size()).boxed().toList());
    double fraction = dice.below(11) / 10.0;
    int count = (int) Math.round(fraction * order.size());
    Join<Frame, Frame> split = in.frame().trainTestSplit(fraction, seed);
    int kind = dice.below(4);
    Stream<Long> rows =
        kind == 0
            ? order.stream()
            : kind == 1
                ? order.stream().skip(count).sorted()
                : order.stream().limit(count).sorted();
    return new Pair(
        List.of(in.frame().shuffle(seed), split.b(), split.a(), in.frame().sample(count, seed))
            .get(kind),
        model.withRows(rows.map(row -> model.rows().get(row.intValue())).toList()));
  }
}
