package quire.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.chrono.MinguoChronology;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;

/** A chain's text names its result, so a cache never gives a stale one. */
class IdentityTest {
  private static final Expr X = col("x");

  /** Two unequal arguments of each class that an option may have. */
  private static final Map<Class<?>, List<?>> ARGUMENTS =
      Map.ofEntries(
          Map.entry(int.class, List.of(1, 2)),
          Map.entry(double.class, List.of(0.25, 0.5)),
          Map.entry(char.class, List.of('.', ',')),
          Map.entry(String.class, List.of("('a')yyyyMMdd(HH)(mm)", "('b')yyyyMMdd(HH)(mm)")),
          Map.entry(Object.class, List.of(1, "1")),
          Map.entry(Expr.class, List.of(X, col("y"))),
          Map.entry(DataType.class, List.of(DataType.INT, DataType.LONG)),
          Map.entry(DataType[].class, List.of(new DataType[0], new DataType[] {DataType.INT})),
          Map.entry(RoundingMode.class, List.of(RoundingMode.UP, RoundingMode.DOWN)),
          Map.entry(long.class, List.of(1L, 2L)),
          Map.entry(Expr[].class, List.of(new Expr[] {X}, new Expr[] {X, X})),
          Map.entry(ChronoUnit.class, List.of(ChronoUnit.DAYS, ChronoUnit.HOURS)),
          Map.entry(TemporalAmount.class, List.of(Period.ofDays(1), Duration.ofDays(1))),
          Map.entry(ZoneId.class, List.of(ZoneOffset.UTC, ZoneId.of("CET"))),
          Map.entry(Chronology.class, List.of(IsoChronology.INSTANCE, MinguoChronology.INSTANCE)),
          Map.entry(double[].class, List.of(new double[] {1, 2}, new double[] {1, 3})),
          Map.entry(List.class, List.of(List.of("a"), List.of("b"))),
          Map.entry(Iterable.class, List.of(List.of("a", "b"), List.of("a\", \"b"))),
          Map.entry(Object[].class, List.of(new Object[] {1}, new Object[] {2})),
          Map.entry(String[].class, List.of(new String[] {"a"}, new String[] {"b"})),
          Map.entry(DayOfWeek.class, List.of(DayOfWeek.MONDAY, DayOfWeek.SUNDAY)),
          Map.entry(
              DayOfWeek[].class,
              List.of(new DayOfWeek[] {DayOfWeek.FRIDAY}, new DayOfWeek[] {DayOfWeek.SUNDAY})),
          Map.entry(Collection.class, List.of(List.of(LocalDate.EPOCH), List.of(LocalDate.MAX))),
          Map.entry(
              SortOrder[].class,
              List.of(new SortOrder[] {Quire.asc("x")}, new SortOrder[] {Quire.desc("x")})),
          Map.entry(SortOrder.class, List.of(Quire.asc("x"), Quire.desc("x"))));

  @TempDir Path folder;

  /** Caches one chain over a file, in a process of its own. */
  public static void main(String[] args) {
    System.out.print(chain(read(args[0])).cache(Path.of(args[1])).column(0).toList());
  }

  private static Frame chain(Frame source) {
    return source.filter(X.gt(1)).with(X.cumSum()).minMax("x").shuffle(3).agg(sum("x"));
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("cache"))) {
      return files.toList();
    }
  }

  @Test
  void everyOptionOfEveryFunctionIsInItsText() throws ReflectiveOperationException {
    int checked = 0;
    for (Object owner : List.of(X, X.str(), X.list(), X.dt(), X.rolling(5), Quire.class)) {
      for (Method method :
          (owner instanceof Class<?> type ? type : owner.getClass()).getMethods()) {
        List<Class<?>> types = List.of(method.getParameterTypes());
        if (!Set.of(Expr.class, Rolling.class, TimeFunctions.class).contains(method.getReturnType())
            || types.contains(Function.class)
            || types.contains(BinaryOperator.class)
            || types.contains(Predicate.class)
            || Set.of("lit", "call").contains(method.getName())) {
          continue;
        }
        Set<String> texts = new HashSet<>();
        for (int changed = -1; changed < types.size(); changed++) {
          Object[] arguments = new Object[types.size()];
          for (int i = 0; i < arguments.length; i++) {
            arguments[i] = ARGUMENTS.get(types.get(i)).get(i == changed ? 1 : 0);
          }
          assertThat(texts.add(method.invoke(owner, arguments).toString()))
              .as("argument %d of %s", changed, method)
              .isTrue();
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(250);
  }

  @Test
  void differentChainsHaveDifferentTexts() {
    Frame t = Frame.of(Column.ofInts("x", 1, 2, 3), Column.ofInts("y", 4, 5, 6));
    OneHot encoder = OneHot.fit(t, "x");
    MinMax scale = MinMax.fit(t, "x");
    assertThat(
            Stream.of(
                    t.shuffle(1),
                    t.shuffle(2),
                    t.sample(1, 1),
                    t.sample(2, 1),
                    t.sample(1, 2),
                    t.sampleFraction(0.5, 1),
                    t.sampleFraction(0.6, 1),
                    t.sampleFraction(0.5, 2),
                    t.trainTestSplit(0.5, 1).b(),
                    t.trainTestSplit(0.6, 1).b(),
                    t.trainTestSplit(0.5, 2).b(),
                    t.batches(1).get(1),
                    t.batches(2).get(1),
                    t.dropNulls(),
                    t.dropNulls("x"),
                    t.unpivot("x"),
                    t.unpivot("y"),
                    t.unpivot(List.of("x"), "a", "b"),
                    t.valueCounts("x"),
                    t.describe(),
                    t.transpose(),
                    t.transpose("x"),
                    t.requireUnique("x"),
                    t.requireUnique("y"),
                    t.diff(t, "x"),
                    t.diff(t, "y"),
                    t.union(t),
                    t.intersect(t),
                    t.intersectAll(t),
                    t.except(t),
                    t.exceptAll(t),
                    t.rightJoin(t, "x"),
                    t.asOfJoin(t, AsOf.forward(), "x"),
                    t.asOfJoin(t, AsOf.nearest(), "x"),
                    t.asOfJoin(t, AsOf.nearest().strictly(), "x"),
                    t.asOfJoin(t, AsOf.nearest().within(1), "x"),
                    t.asOfJoin(t, AsOf.nearest().within(2), "x"),
                    t.index("x").get(1),
                    t.index("x").get(2),
                    t.index("y").get(1),
                    t.index("x", "y").get(1, 4),
                    encoder.apply(t),
                    encoder.dropFirst().apply(t),
                    encoder.dropLast().apply(t),
                    encoder.ignoreUnseen().apply(t),
                    OneHot.fit(t.head(2), "x").apply(t),
                    scale.apply(t),
                    scale.invert(t),
                    scale.range(0, 2).apply(t),
                    scale.range(-1, 1).apply(t),
                    MinMax.fit(t.head(2), "x").apply(t),
                    t.standardize("x"),
                    t.with(lit(1)),
                    t.with(lit(1L)),
                    t.with(lit(1.0)),
                    t.with(lit(1f)),
                    t.with(lit("1")),
                    t.with(lit(BigDecimal.ONE)),
                    t.with(lit(1, DataType.BYTE)),
                    t.with(Quire.when(X.gt(1)).then(1).otherwise(2)),
                    t.with(Quire.when(X.gt(1)).then(2).otherwise(1)),
                    t.with(Quire.when(X.gt(1)).then(1).otherwise(null)))
                .map(Frame::explain))
        .doesNotHaveDuplicates();
  }

  @Test
  void theLeavesOfAChainAreDigests() {
    Frame t = Frame.of(Column.ofInts("x", 1, 2, 3));
    t.write(folder.resolve("t.isam"));
    assertThat(read(folder.resolve("t.isam")).filter(X.gt(1)).head(2).explain())
        .isEqualTo("source(" + t.digest() + ")\n  .filter(col(\"x\").gt(1))\n  .head(2)");
  }

  @Test
  void anotherProcessOpensTheResultUntilTheSourceChanges() throws Exception {
    Path source = Files.writeString(folder.resolve("t.csv"), "x\n1\n2\n3\n5\n");
    Path cache = folder.resolve("cache");
    assertThat(chain(read(source)).cache(cache).column(0).toList()).containsExactly(1.375);
    assertThat(cached()).hasSize(1);
    // Only a process that opens the stored file can give what is put there.
    Frame.of(Column.ofDoubles("x_sum", -7)).write(cached().get(0));
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                IdentityTest.class.getName(),
                source.toString(),
                cache.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(other.getInputStream().readAllBytes(), UTF_8)).endsWith("[-7.0]");
    assertThat(other.waitFor()).isZero();

    FileTime modified = Files.getLastModifiedTime(source);
    Files.setLastModifiedTime(Files.writeString(source, "x\n1\n2\n5\n3\n"), modified);
    assertThat(chain(read(source)).cache(cache).column(0).toList()).containsExactly(1.625);
    assertThat(cached()).hasSize(2);
  }

  @Test
  void aResultThatWasCutShortIsComputedAgain() throws IOException {
    Frame chain = Frame.of(Column.ofInts("x", 1, 2)).with(X.cumSum());
    chain.cache(folder.resolve("cache"));
    Path file = cached().get(0);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    assertThat(chain.cache(folder.resolve("cache")).column(0).toList()).containsExactly(1L, 3L);
  }

  @Test
  void aLambdaNeedsAKeyAndTheKeyStaysInTheChain() {
    Frame t = Frame.of(Column.ofInts("x", 1, 2));
    IntFunction<Frame> times =
        factor -> t.with(X.map(Integer.class, DataType.INT, x -> x * factor));
    for (Frame chain :
        List.of(
            times.apply(2),
            t.filter(row -> true),
            t.join(times.apply(2), "x"),
            t.with(Quire.compute("y", DataType.INT, row -> 1).lag()))) {
      assertThatThrownBy(() -> chain.cache(folder)).hasMessageContainingAll("lambda", "key");
    }
    assertThat(times.apply(2).cache(folder, "v2").head(1).cache(folder, "first").column(0).toList())
        .containsExactly(2);
    assertThat(times.apply(3).cache(folder, "v3").head(1).cache(folder, "first").column(0).toList())
        .containsExactly(3);
  }
}
