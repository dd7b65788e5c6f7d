package quire.dsl.model;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import quire.core.DataType;
import quire.core.Field;
import quire.dsl.Expr;
import quire.dsl.Frame;

/** Joins on comparisons and bands, held to a test of every pair of rows. */
final class RangeSteps {
  private static final List<IntPredicate> ORDERS =
      List.of(c -> c < 0, c -> c <= 0, c -> c > 0, c -> c >= 0, c -> c == 0);
  private static final List<DataType> NUMBERS =
      List.of(DataType.INT, DataType.LONG, DataType.DOUBLE, DataType.FLOAT);

  private record Condition(Expr expr, BiPredicate<List<Object>, List<Object>> holds) {
    Condition and(Condition other) {
      return new Condition(expr.and(other.expr), holds.and(other.holds));
    }
  }

  private RangeSteps() {}

  static Pair join(Dice dice, Pair in) {
    Model left = in.model();
    List<String> mine = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      mine.add(i > 0 && dice.flip() ? mine.get(i - 1) : dice.pick(left.names()));
      fields.add(Field.of(RowSteps.fresh(dice), partner(dice, left.type(mine.get(i)))));
    }
    Model all = dice.table(fields);
    Model right = all.withRows(all.rows().stream().limit(dice.pick(List.of(30, 160))).toList());
    Condition on = condition(dice, left, mine.get(0), fields.get(0), 0);
    for (int i = 1, count = 1 + dice.below(3); i < count; i++) {
      on = on.and(condition(dice, left, mine.get(i), fields.get(i), i));
    }
    if (dice.below(5) == 0) {
      on = on.and(new Condition(col(left.names().get(0)).isNotNull(), (l, r) -> l.get(0) != null));
    }
    int kind = dice.below(7);
    if (kind < 6) {
      return joined(kind, in, dice.frame(right), right, on);
    }
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> r : right.rows()) {
      int before = rows.size();
      for (List<Object> row : left.rows()) {
        if (on.holds.test(row, r)) {
          rows.add(Model.concat(row, r));
        }
      }
      if (rows.size() == before) {
        rows.add(Model.concat(Model.nulls(left.fields().size()), r));
      }
    }
    return new Pair(
        in.frame().rightJoin(dice.frame(right), on.expr),
        new Model(Model.concat(left.fields(), right.fields()), rows));
  }

  private static Pair joined(int kind, Pair in, Frame other, Model right, Condition on) {
    Model left = in.model();
    boolean pairs = kind < 4;
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> row : left.rows()) {
      List<List<Object>> matches =
          right.rows().stream().filter(r -> on.holds.test(row, r)).toList();
      if (pairs) {
        matches.forEach(r -> rows.add(Model.concat(row, r)));
      }
      if (kind > 1 && matches.isEmpty() == (kind != 4)) {
        rows.add(Model.concat(row, Model.nulls(pairs ? right.fields().size() : 0)));
      }
    }
    for (List<Object> r : kind == 3 ? right.rows() : List.<List<Object>>of()) {
      if (left.rows().stream().noneMatch(row -> on.holds.test(row, r))) {
        rows.add(Model.concat(Model.nulls(left.fields().size()), r));
      }
    }
    Frame frame = in.frame();
    return new Pair(
        switch (kind) {
          case 0 -> frame.join(other, on.expr);
          case 1 -> frame.crossJoin(other).filter(on.expr);
          case 2 -> frame.leftJoin(other, on.expr);
          case 3 -> frame.fullJoin(other, on.expr);
          case 4 -> frame.semiJoin(other, on.expr);
          default -> frame.antiJoin(other, on.expr);
        },
        new Model(pairs ? Model.concat(left.fields(), right.fields()) : left.fields(), rows));
  }

  private static DataType partner(Dice dice, DataType type) {
    if (NUMBERS.contains(type)) {
      return dice.pick(NUMBERS);
    }
    List<DataType> days = List.of(DataType.DATE, DataType.DATETIME);
    return days.contains(type) ? dice.pick(days) : type;
  }

  private static Condition condition(Dice dice, Model left, String name, Field field, int j) {
    int i = left.indexOf(name);
    Expr a = col(name);
    Expr b = col(field.name());
    int order = dice.below(ORDERS.size());
    boolean band = NUMBERS.contains(field.type()) && dice.below(3) == 0;
    boolean absolute = dice.flip();
    double limit = dice.pick(List.of(0.0, 0.1, 0.3, 2.0, -1.0, Double.NaN));
    boolean real = left.type(name).isFloating() || field.type().isFloating();
    Expr gap = absolute ? a.minus(b).abs() : a.minus(b);
    boolean mirrored = !band && dice.flip();
    return new Condition(
        band ? compare(order, gap, lit(limit)) : compare(order, mirrored ? b : a, mirrored ? a : b),
        (l, r) -> {
          Object x = l.get(i);
          Object y = r.get(j);
          if (x == null || y == null) {
            return false;
          }
          if (!band) {
            return ORDERS.get(order).test(mirrored ? exactly(y, x) : exactly(x, y));
          }
          double difference =
              real
                  ? ((Number) x).doubleValue() - ((Number) y).doubleValue()
                  : decimal(x).subtract(decimal(y)).doubleValue();
          return ORDERS
              .get(order)
              .test(Model.compare(absolute ? Math.abs(difference) : difference, limit));
        });
  }

  private static Expr compare(int order, Expr a, Expr b) {
    return List.of(a.lt(b), a.le(b), a.gt(b), a.ge(b), a.eq(b)).get(order);
  }

  private static int exactly(Object a, Object b) {
    if (a instanceof Number x && b instanceof Number y && a.getClass() != b.getClass()) {
      return Double.isFinite(x.doubleValue()) && Double.isFinite(y.doubleValue())
          ? decimal(x).compareTo(decimal(y))
          : Double.compare(x.doubleValue(), y.doubleValue());
    }
    return Model.compare(moment(a), moment(b));
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(((Number) number).doubleValue());
  }

  private static Object moment(Object value) {
    return value instanceof LocalDate date ? date.atStartOfDay() : value;
  }
}
