package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Types;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.dsl.SortOrder;

/** The verbs that choose rows or compute columns, each applied to a frame and to its model. */
public final class RowSteps {
  private record Condition(Expr expression, Function<List<Object>, Boolean> truth) {}

  private RowSteps() {}

  public static Pair select(Dice dice, Pair in) {
    List<String> names = dice.some(in.model().names(), 1, 4);
    return names.size() < in.model().names().size() && dice.flip()
        ? new Pair(in.frame().drop(names.toArray(String[]::new)), in.model().drop(names))
        : new Pair(in.frame().select(names), in.model().select(names));
  }

  public static Pair slice(Dice dice, Pair in) {
    List<List<Object>> rows = in.model().rows();
    int size = rows.size();
    int to = dice.below(size + 1);
    int from = dice.below(to + 1);
    int[] picked = IntStream.range(0, to).map(i -> dice.below(size)).toArray();
    return switch (dice.below(4)) {
      case 0 ->
          new Pair(
              in.frame().head(to + 2),
              in.model().withRows(rows.subList(0, Math.min(size, to + 2))));
      case 1 -> new Pair(in.frame().tail(to), in.model().withRows(rows.subList(size - to, size)));
      case 2 ->
          new Pair(
              in.frame().gather(picked),
              in.model().withRows(IntStream.of(picked).mapToObj(rows::get).toList()));
      default -> new Pair(in.frame().slice(from, to), in.model().withRows(rows.subList(from, to)));
    };
  }

  public static Pair filter(Dice dice, Pair in) {
    Condition condition = condition(dice, in.model(), 2);
    Predicate<List<Object>> keeps = row -> Boolean.TRUE.equals(condition.truth.apply(row));
    return new Pair(
        dice.below(5) == 0
            ? in.frame().filter(row -> keeps.test(row.values().toList()))
            : in.frame().filter(condition.expression),
        in.model().withRows(in.model().rows().stream().filter(keeps).toList()));
  }

  public static Pair with(Dice dice, Pair in) {
    Model model = in.model();
    String name = fresh(dice);
    List<String> small =
        model.names().stream()
            .filter(n -> model.type(n).isNumeric() && model.type(n).scale() <= 4)
            .filter(
                n ->
                    model.column(n).stream()
                        .allMatch(v -> v == null || Math.abs(((Number) v).doubleValue()) < 1e9))
            .toList();
    if (small.isEmpty() || dice.below(3) == 0) {
      Condition condition = condition(dice, model, 2);
      return new Pair(
          in.frame().with(condition.expression.as(name)),
          model.with(name, DataType.BOOL, i -> condition.truth.apply(model.rows().get(i))));
    }
    String a = dice.pick(small);
    String b = dice.pick(small);
    int operator = dice.below(3);
    Frame frame =
        in.frame()
            .with(
                List.of(col(a).plus(col(b)), col(a).minus(col(b)), col(a).times(col(b)))
                    .get(operator)
                    .as(name));
    DataType type =
        model.type(a).isFloating() || model.type(b).isFloating()
            ? DataType.DOUBLE
            : model.type(a).isInteger() && model.type(b).isInteger()
                ? DataType.LONG
                : frame.schema().field(name).type();
    List<Object> left = model.column(a);
    List<Object> right = model.column(b);
    return new Pair(
        frame,
        model.with(
            name,
            type,
            i -> arithmetic(operator, type, (Number) left.get(i), (Number) right.get(i))));
  }

  private static Object arithmetic(int operator, DataType type, Number a, Number b) {
    if (a == null || b == null) {
      return null;
    }
    if (type.isFloating()) {
      double x = a.doubleValue();
      double y = b.doubleValue();
      return List.of(x + y, x - y, x * y).get(operator);
    }
    BigDecimal x = new BigDecimal(a.toString());
    BigDecimal y = new BigDecimal(b.toString());
    BigDecimal result = List.of(x.add(y), x.subtract(y), x.multiply(y)).get(operator);
    return type.isInteger() ? (Object) result.longValueExact() : result;
  }

  public static Pair sort(Dice dice, Pair in) {
    List<String> keys = dice.some(in.model().names(), 1, 4);
    List<Boolean> descending = keys.stream().map(key -> dice.flip()).toList();
    return new Pair(in.frame().sort(orders(keys, descending)), in.model().sort(keys, descending));
  }

  static SortOrder[] orders(List<String> keys, List<Boolean> descending) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> descending.get(i) ? Quire.desc(keys.get(i)) : Quire.asc(keys.get(i)))
        .toArray(SortOrder[]::new);
  }

  public static Pair combine(Dice dice, Pair in) {
    List<String> names = in.model().names();
    Pair other = dice.flip() ? filter(dice, in) : Pair.of(dice, dice.table(in.model().fields()));
    return new Pair(
        in.frame().combine(other.frame().select(dice.some(names, names.size(), names.size()))),
        in.model().withRows(Model.concat(in.model().rows(), other.model().rows())));
  }

  public static Pair beside(Dice dice, Pair in) {
    Pair sorted = sort(dice, in);
    String source = dice.pick(in.model().names());
    String name = fresh(dice);
    return new Pair(
        in.frame().beside(sorted.frame().select(source).rename(source, name)),
        in.model().with(name, in.model().type(source), sorted.model().column(source)::get));
  }

  /** Returns a name that no column is likely to have. */
  public static String fresh(Dice dice) {
    return "c" + dice.below(Integer.MAX_VALUE);
  }

  private static Condition condition(Dice dice, Model model, int depth) {
    int kind = dice.below(depth > 0 ? 8 : 5);
    if (kind >= 5) {
      return junction(kind, condition(dice, model, depth - 1), condition(dice, model, depth - 1));
    }
    String name = dice.pick(model.names());
    int at = model.indexOf(name);
    List<Object> literals =
        Stream.concat(
                dice.some(model.column(name), 1, 3).stream(),
                Stream.of(dice.values(model.type(name))).map(Supplier::get))
            .filter(Objects::nonNull)
            .toList();
    if (kind == 0 || literals.isEmpty()) {
      return new Condition(col(name).isNull(), row -> row.get(at) == null);
    }
    if (kind == 1) {
      return new Condition(
          col(name).in(literals),
          row ->
              row.get(at) == null
                  ? null
                  : literals.stream().anyMatch(v -> Model.compare(v, row.get(at)) == 0));
    }
    Object literal = dice.pick(literals);
    String peer =
        dice.pick(
            model.names().stream()
                .filter(
                    n ->
                        model.type(n).equals(model.type(name))
                            || (Types.isExact(model.type(n)) && Types.isExact(model.type(name))))
                .toList());
    Object operand = kind == 2 ? col(peer) : literal;
    Expr left = col(name);
    int operator = dice.below(6);
    return new Condition(
        List.of(
                left.eq(operand),
                left.ne(operand),
                left.lt(operand),
                left.le(operand),
                left.gt(operand),
                left.ge(operand))
            .get(operator),
        row -> {
          Object right = kind == 2 ? row.get(model.indexOf(peer)) : literal;
          if (row.get(at) == null || right == null) {
            return null;
          }
          int order = Model.compare(row.get(at), right);
          return List.of(order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0)
              .get(operator);
        });
  }

  private static Condition junction(int kind, Condition a, Condition b) {
    if (kind == 5) {
      return new Condition(
          a.expression.not(), row -> a.truth.apply(row) == null ? null : !a.truth.apply(row));
    }
    boolean decisive = kind == 6;
    return new Condition(
        decisive ? a.expression.or(b.expression) : a.expression.and(b.expression),
        row -> {
          List<Boolean> both = Arrays.asList(a.truth.apply(row), b.truth.apply(row));
          return both.contains(decisive)
              ? (Boolean) decisive
              : both.contains(null) ? null : !decisive;
        });
  }
}
