package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Slots;
import quire.dsl.AsOf;
import quire.dsl.Expr;
import quire.dsl.Frame;

/** The joins, each applied to a frame and to its model, by comparing every pair of rows. */
public final class JoinSteps {
  private JoinSteps() {}

  public static Pair join(Dice dice, Pair in) {
    Model left = in.model();
    List<String> keys = dice.some(left.names(), 1, 3);
    Model right = partner(dice, left, keys);
    List<String> rightKeys = right.names().subList(0, keys.size());
    Frame other = dice.frame(right);
    Function<List<Object>, List<List<Object>>> matches =
        row ->
            right.rows().stream()
                .filter(r -> match(left.key(row, keys), right.key(r, rightKeys)))
                .toList();
    int kind = dice.below(5);
    if (dice.below(4) == 0) {
      return joinOn(dice, in, right, other, keys.get(0));
    }
    if (dice.below(6) == 0) {
      return rightJoin(in, right, other, keys);
    }
    if (kind >= 3) {
      return new Pair(
          kind == 3
              ? in.frame().semiJoin(other, keys, rightKeys)
              : in.frame().antiJoin(other, keys, rightKeys),
          left.withRows(
              left.rows().stream()
                  .filter(row -> matches.apply(row).isEmpty() == (kind == 4))
                  .toList()));
    }
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> row : left.rows()) {
      matches
          .apply(row)
          .forEach(r -> rows.add(Model.concat(row, r.subList(keys.size(), r.size()))));
      if (kind > 0 && matches.apply(row).isEmpty()) {
        rows.add(Model.concat(row, Model.nulls(1)));
      }
    }
    for (List<Object> r : kind == 2 ? right.rows() : List.<List<Object>>of()) {
      if (left.rows().stream()
          .noneMatch(row -> match(left.key(row, keys), right.key(r, rightKeys)))) {
        List<Object> own =
            left.names().stream()
                .map(name -> keys.contains(name) ? r.get(keys.indexOf(name)) : null)
                .toList();
        rows.add(Model.concat(own, r.subList(keys.size(), r.size())));
      }
    }
    Frame joined =
        kind == 0
            ? in.frame().join(other, keys, rightKeys)
            : kind == 1
                ? in.frame().leftJoin(other, keys, rightKeys)
                : in.frame().fullJoin(other, keys, rightKeys);
    return new Pair(
        joined, new Model(Model.concat(left.fields(), right.drop(rightKeys).fields()), rows));
  }

  private static Pair rightJoin(Pair in, Model right, Frame other, List<String> keys) {
    Model left = in.model();
    List<String> rightKeys = right.names().subList(0, keys.size());
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> r : right.rows()) {
      List<List<Object>> matches =
          left.rows().stream()
              .filter(row -> match(left.key(row, keys), right.key(r, rightKeys)))
              .toList();
      for (List<Object> row :
          matches.isEmpty() ? List.of(Model.nulls(left.fields().size())) : matches) {
        List<Object> own = new ArrayList<>(row);
        keys.forEach(key -> own.set(left.indexOf(key), r.get(keys.indexOf(key))));
        rows.add(Model.concat(own, r.subList(keys.size(), r.size())));
      }
    }
    return new Pair(
        in.frame().rightJoin(other, keys, rightKeys),
        new Model(Model.concat(left.fields(), right.drop(rightKeys).fields()), rows));
  }

  /** Joins where the first keys are equal, or in order, or equal with a condition on both sides. */
  private static Pair joinOn(Dice dice, Pair in, Model right, Frame other, String key) {
    Model left = in.model();
    Expr mine = col(key);
    Expr theirs = col(right.names().get(0));
    int form = dice.below(3);
    Expr either = col(left.names().get(0)).isNull().eq(col(right.names().get(1)).isNull());
    Expr on = List.of(mine.eq(theirs), mine.lt(theirs), mine.eq(theirs).and(either)).get(form);
    int kind = dice.below(4);
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> row : left.rows()) {
      Object value = row.get(left.indexOf(key));
      List<List<Object>> matches =
          right.rows().stream()
              .filter(r -> value != null && r.get(0) != null)
              .filter(r -> Integer.signum(Model.compare(value, r.get(0))) == (form == 1 ? -1 : 0))
              .filter(r -> form < 2 || (row.get(0) == null) == (r.get(1) == null))
              .toList();
      if (kind < 2) {
        matches.forEach(r -> rows.add(Model.concat(row, r)));
      }
      if (kind > 0 && matches.isEmpty() == (kind != 2)) {
        rows.add(Model.concat(row, Model.nulls(kind == 1 ? right.fields().size() : 0)));
      }
    }
    Frame frame = in.frame();
    return new Pair(
        List.of(
                frame.join(other, on),
                frame.leftJoin(other, on),
                frame.semiJoin(other, on),
                frame.antiJoin(other, on))
            .get(kind),
        new Model(kind < 2 ? Model.concat(left.fields(), right.fields()) : left.fields(), rows));
  }

  public static Pair asOf(Dice dice, Pair in) {
    Model left = in.model();
    List<String> ordered =
        left.names().stream()
            .filter(n -> !Slots.isText(left.type(n)) && !left.type(n).equals(DataType.BOOL))
            .toList();
    if (ordered.isEmpty()) {
      return in;
    }
    String time = dice.pick(ordered);
    List<String> by = dice.some(left.drop(List.of(time)).names(), 0, 2);
    List<String> keys = Model.concat(by, List.of(time));
    Model right = partner(dice, left, keys);
    List<String> rightKeys = right.names().subList(0, keys.size());
    Field value = right.fields().get(keys.size());
    int direction = dice.below(left.type(time).isNumeric() ? 4 : 3);
    boolean strict = direction > 0 && dice.flip();
    Double reach = direction > 0 && left.type(time).isNumeric() && dice.flip() ? 2.0 : null;
    IntFunction<Object> found =
        i -> {
          List<Object> row = left.rows().get(i);
          Object now = row.get(left.indexOf(time));
          int at = by.size();
          List<List<Object>> group =
              right.rows().stream()
                  .filter(r -> match(left.key(row, by), right.key(r, rightKeys.subList(0, at))))
                  .filter(r -> now != null && r.get(at) != null)
                  .filter(r -> !strict || Model.compare(r.get(at), now) != 0)
                  .filter(r -> reach == null || distance(r.get(at), now) <= reach)
                  .toList();
          Optional<List<Object>> before =
              group.stream()
                  .filter(r -> direction != 2 && Model.compare(r.get(at), now) <= 0)
                  .reduce((a, b) -> Model.compare(a.get(at), b.get(at)) > 0 ? a : b);
          Optional<List<Object>> after =
              group.stream()
                  .filter(r -> direction >= 2 && Model.compare(r.get(at), now) >= 0)
                  .reduce((a, b) -> Model.compare(a.get(at), b.get(at)) <= 0 ? a : b);
          return Stream.concat(before.stream(), after.stream())
              .min(Comparator.comparing(r -> distance(r.get(at), now)))
              .map(r -> r.get(keys.size()))
              .orElse(null);
        };
    AsOf rule = direction < 2 ? AsOf.backward() : direction == 2 ? AsOf.forward() : AsOf.nearest();
    rule = strict ? rule.strictly() : rule;
    Frame other = dice.frame(right);
    return new Pair(
        direction == 0
            ? in.frame().asOfJoin(other, keys, rightKeys)
            : in.frame()
                .asOfJoin(other, keys, rightKeys, reach == null ? rule : rule.within(reach)),
        left.with(value.name(), value.type(), found));
  }

  private static double distance(Object a, Object b) {
    if (Model.compare(a, b) == 0) {
      return 0;
    }
    return Model.key(a) instanceof BigDecimal exact
        ? exact.subtract((BigDecimal) Model.key(b)).abs().doubleValue()
        : Math.abs(((Number) a).doubleValue() - ((Number) b).doubleValue());
  }

  /** Returns a table of keys, some of them the left's, and one more column. */
  private static Model partner(Dice dice, Model left, List<String> keys) {
    List<DataType> types =
        Model.concat(keys.stream().map(left::type).toList(), List.of(dice.pick(Dice.TYPES)));
    Model fresh =
        dice.table(types.stream().map(type -> Field.of(RowSteps.fresh(dice), type)).toList());
    Model mixed =
        fresh.withRows(
            fresh.rows().stream()
                .limit(40)
                .map(
                    row ->
                        left.rows().isEmpty() || dice.flip()
                            ? row
                            : Model.<Object>concat(
                                left.pick(dice.pick(left.rows()), keys),
                                row.subList(keys.size(), row.size())))
                .toList());
    return dice.flip()
        ? mixed
        : mixed.withRows(
            mixed.groups(mixed.names().subList(0, keys.size())).stream()
                .map(group -> group.rows().get(0))
                .toList());
  }

  private static boolean match(List<Object> a, List<Object> b) {
    return a.equals(b) && a.stream().allMatch(Objects::nonNull);
  }
}
