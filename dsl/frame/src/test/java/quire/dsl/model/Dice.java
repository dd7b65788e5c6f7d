package quire.dsl.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Volume;

/** Seeded tables of every type, held in every way, under tiny batches, blocks and budgets. */
public final class Dice {
  public static final List<DataType> TYPES =
      Stream.of(
              "BOOL",
              "BYTE",
              "SHORT",
              "INT",
              "LONG",
              "FLOAT",
              "DOUBLE",
              "DECIMAL(9,2)",
              "DECIMAL(30,4)",
              "STRING",
              "BINARY",
              "DATE",
              "TIME",
              "DATETIME",
              "INSTANT",
              "INSTANT(ns)",
              "LIST<DOUBLE>",
              "STRUCT<s:STRING,xs:LIST<INT>>",
              "LIST<STRUCT<b:BINARY,d:DECIMAL(30,4)>>")
          .map(DataType::parse)
          .toList();
  private static final List<String> WORDS =
      List.of(
          "",
          "a",
          "a\0",
          "é",
          "\uFFFD",
          "\uD83D\uDE00",
          "a long common prefix ",
          "seven b",
          "eight by");
  private static final List<Double> ODD =
      List.of(Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
  // In some trials, more rows than this stand for more than an int can number.
  private static final int FEW_ROWS = 30;

  private final SplittableRandom random;
  private final Path folder;
  private final boolean inPieces;

  private Dice(long seed, Path folder) {
    random = new SplittableRandom(seed);
    this.folder = folder;
    inPieces = new SplittableRandom(~seed).nextInt(8) == 0;
  }

  /** Runs a trial under settings drawn from its seed, and puts the settings back. */
  public static void roll(long seed, Consumer<Dice> trial) {
    long budget = Settings.memoryBudget();
    int threads = Settings.threads();
    try {
      Dice dice = new Dice(seed, Files.createTempDirectory("quire-model"));
      try {
        int batch = dice.pick(List.of(1, 3, 8, 2048));
        new Tuning(batch, batch * dice.pick(List.of(2, 4)) + dice.below(2)).install();
        Settings.memoryBudget(dice.pick(List.of(1L << 10, 1L << 14, budget, budget)));
        Settings.threads(1 + dice.below(3));
        trial.accept(dice);
      } finally {
        org.apache.commons.io.file.PathUtils.deleteDirectory(dice.folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Tuning.DEFAULT.install();
      Optimizer.enable(true);
      Settings.memoryBudget(budget);
      Settings.threads(threads);
    }
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public boolean flip() {
    return random.nextBoolean();
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns from {@code least} to {@code most} of the choices, in any order. */
  public <T> List<T> some(List<T> choices, int least, int most) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, new Random(random.nextLong()));
    return shuffled.subList(0, Math.min(shuffled.size(), least + below(most - least + 1)));
  }

  /** Returns a table with a few columns of any types, named by a prefix and a number. */
  public Model table(String prefix) {
    List<DataType> types =
        concatTypes(
            some(TYPES, 2, 4), pick(List.of(DataType.LONG, DataType.DOUBLE, DataType.STRING)));
    return table(
        IntStream.range(0, types.size())
            .mapToObj(i -> Field.of(prefix + i, types.get(i)))
            .toList());
  }

  private static List<DataType> concatTypes(List<DataType> types, DataType more) {
    return Model.concat(types, List.of(more));
  }

  public Model table(List<Field> fields) {
    // Work grows with the square of the pieces.
    int most = inPieces ? 60 : 160;
    int rows = pick(List.of(0, 1, below(10), below(40), below(40), below(most), below(most)));
    List<Supplier<Object>> columns = fields.stream().map(field -> values(field.type())).toList();
    return new Model(
        fields,
        Stream.generate(() -> columns.stream().map(Supplier::get).toList()).limit(rows).toList());
  }

  /** Returns a source of values with a spread and a share of nulls of its own. */
  public Supplier<Object> values(DataType type) {
    int spread = pick(List.of(1, 3, 3, 10, 120));
    int nulls = pick(List.of(0, 0, 0, 2, 2, 5, 10));
    boolean wild = below(3) == 0;
    return () -> below(10) < nulls ? null : value(type, below(spread) - spread / 3, wild);
  }

  private Object part(DataType type, int n, boolean wild) {
    return below(6) == 0 ? null : value(type, n, wild);
  }

  private Object value(DataType type, int n, boolean wild) {
    return switch (TypeKind.of(type)) {
      case LIST ->
          IntStream.range(0, Math.floorMod(n, 4))
              .mapToObj(i -> part(type.element(), n * i / 2, wild))
              .toList();
      case STRUCT -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        type.fields()
            .forEach(
                field -> fields.put(field.name(), part(field.type(), n >> fields.size(), wild)));
        yield fields;
      }
      case BOOL -> n % 2 == 0;
      case BYTE -> (byte) n;
      case SHORT -> (short) (wild ? n * 400 : n);
      case INT -> wild ? n * 25_000_000 : n;
      case LONG -> wild ? n * 100_000_000_000_000_000L : (long) n;
      case FLOAT -> wild && n % 3 == 0 ? pick(ODD).floatValue() : n / 4f;
      case DOUBLE -> wild && n % 3 == 0 ? pick(ODD) : n / 10.0;
      case DECIMAL ->
          BigDecimal.valueOf(n * 25L, 2)
              .movePointRight(wild ? type.precision() - type.scale() - 4 : 0)
              .setScale(type.scale());
      case STRING -> WORDS.get(Math.floorMod(n, WORDS.size())) + (Math.abs(n) < 5 ? "" : n);
      case BINARY -> n == 0 ? new byte[0] : new byte[] {(byte) (n * 37), (byte) n};
      case DATE -> LocalDate.of(wild ? 1970 : 2024, 1, 1).plusDays(3L * n);
      case TIME -> LocalTime.NOON.plusSeconds(n * 100L);
      case DATETIME -> LocalDateTime.of(wild ? 1970 : 2024, 1, 1, 0, 0).plusMinutes(n * 700L);
      case INSTANT ->
          Instant.parse(wild ? "1970-01-01T00:00:00Z" : "2024-10-27T00:00:00Z")
              .plusSeconds(n * 20_000L);
    };
  }

  /**
   * Returns a model's table as a lazy series, a stored result, a volume, or two of those stacked.
   */
  public Frame frame(Model model) {
    if (!inPieces) {
      return held(model);
    }
    new Tuning(Tuning.batch(), Tuning.block(), FEW_ROWS).install();
    return Frame.of(Combine.of(Pieces.cut(Table.of(held(model)), 11), false));
  }

  private Frame held(Model model) {
    Frame lazy = Frame.of(Cursor.ofRows(Schema.of(model.fields()), Series.copyOf(model.rows())));
    switch (below(5)) {
      case 0:
        return lazy;
      case 1:
        return lazy.materialize();
      case 2:
        List<List<Object>> rows = model.rows();
        int cut = below(rows.size() + 1);
        return held(model.withRows(rows.subList(0, cut)))
            .combine(held(model.withRows(rows.subList(cut, rows.size()))));
      default:
        Path file = folder.resolve(random.nextLong() + ".isam");
        String[] blooms =
            some(model.names(), 0, 2).stream()
                .filter(name -> !model.type(name).isNested())
                .toArray(String[]::new);
        try {
          Volume.format().bloomFilters(blooms).writeFile(lazy, file);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        return Quire.read(file);
    }
  }
}
