package quire.dsl.model;

import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.last;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.mode;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Expr;
import quire.dsl.Frame;

/**
 * Seeded chains of joins, filters, aggregates and windows over small tables whose keys often match.
 * Some expressions fail in some rows.
 */
final class Chains {
  private final Random random;
  private final boolean conditions;
  private final List<Frame> earlier = new ArrayList<>();
  private int names;

  /** Creates a source of chains, which join only by key unless {@code conditions}. */
  Chains(long seed, boolean conditions) {
    random = new Random(seed);
    this.conditions = conditions;
  }

  /** Returns the rows of a chain as text, or nothing if reading them fails. */
  Optional<List<String>> outcome() {
    Frame frame = chain(2 + random.nextInt(6), 2);
    Frame read = random.nextInt(4) == 0 ? frame.head(random.nextInt(4)) : frame;
    try {
      return Optional.of(read.stream().map(Object::toString).toList());
    } catch (TooManyRows e) {
      throw e;
    } catch (QuireException e) {
      return Optional.empty();
    }
  }

  private Frame chain(int steps, int depth) {
    Frame frame = table();
    for (int step = 0; step < steps; step++) {
      earlier.add(frame);
      frame = step(frame, depth);
    }
    return frame;
  }

  private Frame table() {
    int rows = pick(List.of(0, 1, 4, 6, 8, 12, 20, 30));
    long stride = pick(List.of(1L, 1L, 1L, 1L << 40));
    Frame lazy =
        Frame.of(
            column(
                DataType.LONG,
                rows,
                random.nextBoolean() ? i -> i * stride : i -> random.nextInt(8) * stride),
            column(DataType.INT, rows, i -> random.nextInt(8)),
            column(DataType.INT, rows, i -> rows - i),
            column(DataType.STRING, rows, i -> "t" + random.nextInt(5)),
            column(
                DataType.DOUBLE, rows, i -> pick(List.of(-0.0, 0.0, 1.0, 2.5, 3.0, Double.NaN))));
    Frame made = random.nextInt(8) == 0 ? lazy : lazy.materialize();
    return random.nextBoolean() ? made : Frame.of(Combine.of(Pieces.cut(Table.of(made), 5), false));
  }

  private Column column(DataType type, int rows, IntFunction<Object> values) {
    boolean nulls = random.nextInt(4) == 0;
    List<Object> all =
        IntStream.range(0, rows)
            .mapToObj(i -> nulls && random.nextInt(5) == 0 ? null : values.apply(i))
            .toList();
    return Column.of(fresh(), type, Series.copyOf(all));
  }

  private Frame step(Frame frame, int depth) {
    String any = pick(frame.schema().names());
    return switch (random.nextInt(depth > 0 ? 17 : 10)) {
      case 0, 1, 2 -> frame.filter(condition(frame, 2));
      case 3 -> frame.with(value(frame).as(fresh()));
      case 4 ->
          frame.with(
              pick(List.of(rowNumber(), count(), max(any), col(any).lag()))
                  .over(some(frame, 0))
                  .as(fresh()));
      case 5 ->
          frame
              .groupBy(some(frame, random.nextInt(5) == 0 ? 0 : 1))
              .agg(
                  count().as(fresh()),
                  pick(List.of(
                          min(any),
                          first(any),
                          last(any),
                          countDistinct(any),
                          mode(any),
                          median(value(frame)),
                          sum(value(frame)),
                          mean(value(frame))))
                      .as(fresh()));
      case 6 ->
          frame.sort(
              Stream.of(some(frame, 1))
                  .map(name -> random.nextBoolean() ? asc(name) : desc(name))
                  .toArray(quire.dsl.SortOrder[]::new));
      case 7 ->
          random.nextBoolean() ? frame.head(random.nextInt(12)) : frame.distinct(some(frame, 1));
      case 8 -> random.nextInt(4) == 0 ? summed(frame) : frame.select(some(frame, 3));
      case 9 ->
          frame
              .filter(condition(frame, 0))
              .combine(random.nextBoolean() ? frame : frame.filter(condition(frame, 0)));
      default ->
          join(
              frame,
              random.nextInt(6) == 0
                  ? renamed(pick(earlier))
                  : chain(random.nextInt(3), depth - 1));
    };
  }

  /** Aggregates the matches of each row in another table, whose keys repeat. */
  private Frame summed(Frame frame) {
    Frame right = table();
    List<String> columns = right.schema().names();
    Frame keyed = frame.with(count().over(some(frame, 1)).as(fresh()));
    List<String> key = List.of(keyed.schema().names().get(frame.schema().size()));
    return keyed
        .leftJoin(right.combine(right), key, columns.subList(1, 2))
        .groupBy(some(frame, 0))
        .agg(
            count(columns.get(3)).as(fresh()),
            pick(List.of(sum(columns.get(0)), mean(columns.get(2)), max(columns.get(3))))
                .as(fresh()));
  }

  private Frame renamed(Frame frame) {
    return frame
        .head(30)
        .select(
            frame.schema().names().stream()
                .map(name -> col(name).as(fresh()))
                .toArray(Expr[]::new));
  }

  private Frame join(Frame left, Frame right) {
    List<String> leftKeys = new ArrayList<>();
    List<String> rightKeys = new ArrayList<>();
    for (String key : some(left, 1)) {
      DataType type = left.schema().field(key).type();
      List<String> fitting =
          named(right, other -> other.equals(type) || (other.isInteger() && type.isInteger()));
      if (!fitting.isEmpty() && (leftKeys.isEmpty() || random.nextInt(3) == 0)) {
        leftKeys.add(key);
        rightKeys.add(pick(fitting));
      }
    }
    int kind = random.nextInt(9);
    if (conditions && random.nextInt(4) == 0) {
      Expr on = condition(left.head(0).crossJoin(right), 1);
      on =
          leftKeys.isEmpty() || random.nextInt(4) == 0
              ? on
              : col(leftKeys.get(0)).eq(col(rightKeys.get(0))).and(on);
      return switch (kind) {
        case 0, 1 -> left.leftJoin(right, on);
        case 2 -> left.semiJoin(right, on);
        case 3 -> left.antiJoin(right, on);
        case 4 -> left.fullJoin(right, on);
        default -> left.join(right.head(8), on);
      };
    }
    return leftKeys.isEmpty()
        ? left
        : switch (kind) {
          case 0, 1 -> left.leftJoin(right, leftKeys, rightKeys);
          case 2 -> left.semiJoin(right, leftKeys, rightKeys);
          case 3 ->
              random.nextBoolean()
                  ? left.antiJoin(right, leftKeys, rightKeys)
                  : left.fullJoin(right, leftKeys, rightKeys);
          default -> left.join(right, leftKeys, rightKeys);
        };
  }

  private Expr condition(Frame frame, int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0 ->
          random.nextBoolean()
              ? col(pick(frame.schema().names())).isNotNull()
              : value(frame).isNull().not();
      case 1 -> value(frame).le(2 + random.nextInt(6));
      case 2 -> value(frame).ge(random.nextInt(3));
      case 3 -> value(frame).ne(value(frame));
      case 4 ->
          random.nextInt(3) == 0 ? value(frame).eq(value(frame)) : value(frame).fillNull(0).lt(5);
      case 5, 6 -> condition(frame, depth - 1).and(condition(frame, depth - 1));
      case 7 -> condition(frame, depth - 1).or(condition(frame, depth - 1));
      default -> {
        Expr common = condition(frame, 0);
        yield common.and(condition(frame, 0)).or(condition(frame, 0).and(common));
      }
    };
  }

  private Expr value(Frame frame) {
    List<String> numbers = named(frame, DataType::isNumeric);
    Expr number = numbers.isEmpty() ? lit(1) : col(pick(numbers));
    return switch (random.nextInt(14)) {
      case 0 -> lit(12).floorDiv(number.minus(3));
      case 1 -> when(number.ne(3)).then(lit(12).floorDiv(number.minus(3))).otherwise(0);
      case 2 -> number.mod(4);
      case 3 ->
          random.nextBoolean()
              ? lit(2).plus(1)
              : number.times(pick(List.of(2L, 1L << 61))).minus(1);
      // It tells the two zeros apart, and its sums are exact.
      case 4 -> lit(1).div(number).sign();
      default -> number;
    };
  }

  private String[] some(Frame frame, int least) {
    List<String> all = new ArrayList<>(frame.schema().names());
    Collections.shuffle(all, random);
    return all.stream().limit(least + random.nextInt(2)).toArray(String[]::new);
  }

  private static List<String> named(Frame frame, Predicate<DataType> test) {
    return frame.schema().stream()
        .filter(field -> test.test(field.type()))
        .map(Field::name)
        .toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String fresh() {
    return "c" + names++;
  }
}
