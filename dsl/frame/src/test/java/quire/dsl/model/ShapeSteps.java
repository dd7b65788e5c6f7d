package quire.dsl.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.call;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.columns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.Field;
import quire.dsl.Extensions;
import quire.dsl.Frame;
import quire.dsl.UserAggregate;

/** Set operations, differences, transposes, choices of columns, and users' functions. */
final class ShapeSteps {
  static final List<BiFunction<Dice, Pair, Pair>> ALL =
      List.of(
          ShapeSteps::sets,
          ShapeSteps::sets,
          ShapeSteps::unique,
          ShapeSteps::diff,
          ShapeSteps::transpose,
          ShapeSteps::chosen,
          ShapeSteps::function,
          ShapeSteps::aggregate);

  /** Lists its arguments, so that it shows any row that is lost or out of order. */
  private static final class Listing implements UserAggregate<StringBuilder> {
    @Override
    public StringBuilder start() {
      return new StringBuilder();
    }

    @Override
    public StringBuilder add(StringBuilder state, Object[] arguments) {
      return state.append(text(Arrays.asList(arguments)));
    }

    @Override
    public StringBuilder merge(StringBuilder earlier, StringBuilder later) {
      return earlier.append(later);
    }

    @Override
    public Object finish(StringBuilder state) {
      return state.toString();
    }
  }

  private ShapeSteps() {}

  private static Pair sets(Dice dice, Pair whole) {
    List<String> names = dice.some(whole.model().names(), 1, 3);
    Model left = whole.model().select(names);
    Model right = similar(dice, left);
    Frame frame = whole.frame().select(names);
    Frame other = dice.frame(right).select(dice.some(names, names.size(), names.size()));
    int kind = dice.below(5);
    if (kind == 4) {
      return new Pair(
          frame.union(other),
          distinct(left.withRows(Model.concat(left.rows(), right.rows())), names));
    }
    boolean shared = kind % 2 == 0;
    boolean all = kind >= 2;
    List<List<Object>> pool = new ArrayList<>();
    right.rows().forEach(row -> pool.add(right.key(row, names)));
    List<List<Object>> kept = new ArrayList<>();
    for (List<Object> row : left.rows()) {
      List<Object> key = left.key(row, names);
      if ((all ? pool.remove(key) : pool.contains(key)) == shared) {
        kept.add(row);
      }
    }
    return new Pair(
        List.of(
                frame.intersect(other),
                frame.except(other),
                frame.intersectAll(other),
                frame.exceptAll(other))
            .get(kind),
        all ? left.withRows(kept) : distinct(left.withRows(kept), names));
  }

  private static Pair unique(Dice dice, Pair in) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 1, 3);
    Frame checked = in.frame().requireUnique(keys.toArray(String[]::new));
    List<Integer> repeats =
        model.groups(keys).stream()
            .filter(
                group -> model.pick(group.rows().get(0), keys).stream().allMatch(Objects::nonNull))
            .map(group -> group.rows().size())
            .filter(size -> size > 1)
            .toList();
    if (repeats.isEmpty()) {
      return new Pair(checked, model);
    }
    assertThatThrownBy(() -> checked.get(0))
        .hasMessageContainingAll(String.join(", ", keys) + " = ", "(" + repeats.get(0) + " rows)");
    return in;
  }

  private static Pair diff(Dice dice, Pair in) {
    List<String> keys = dice.some(in.model().names(), 1, 2);
    Model before = distinct(in.model(), keys);
    Model after = distinct(similar(dice, before), keys);
    List<String> values = before.drop(keys).names();
    List<Field> fields = new ArrayList<>(before.select(keys).fields());
    fields.add(Field.of("change", DataType.STRING));
    for (String name : values) {
      fields.add(Field.of(name + "_before", before.type(name)));
      fields.add(Field.of(name + "_after", before.type(name)));
    }
    List<List<Object>> rows = new ArrayList<>();
    List<List<Object>> unmatched = new ArrayList<>(after.rows());
    for (List<Object> old : before.rows()) {
      List<Object> now =
          after.rows().stream()
              .filter(row -> after.key(row, keys).equals(before.key(old, keys)))
              .findFirst()
              .orElse(null);
      unmatched.remove(now);
      if (now == null || !before.key(old, values).equals(after.key(now, values))) {
        rows.add(change(before, keys, old, now));
      }
    }
    unmatched.forEach(now -> rows.add(change(before, keys, null, now)));
    return new Pair(
        dice.frame(before).diff(dice.frame(after), keys.toArray(String[]::new)),
        new Model(fields, rows));
  }

  private static List<Object> change(
      Model model, List<String> keys, List<Object> old, List<Object> now) {
    List<Object> row = new ArrayList<>(model.pick(old == null ? now : old, keys));
    row.add(old == null ? "added" : now == null ? "removed" : "changed");
    for (String name : model.drop(keys).names()) {
      row.add(old == null ? null : old.get(model.indexOf(name)));
      row.add(now == null ? null : now.get(model.indexOf(name)));
    }
    return row;
  }

  private static Pair transpose(Dice dice, Pair in) {
    DataType type = in.model().fields().get(0).type();
    Model model =
        dice.table(List.of(Field.of("a", type), Field.of("b", type), Field.of("c", type)));
    List<Field> fields = new ArrayList<>(List.of(Field.of("name", DataType.STRING)));
    model.rows().forEach(row -> fields.add(Field.of("" + (fields.size() - 1), type)));
    return new Pair(
        dice.frame(model).transpose(),
        new Model(
            fields,
            model.names().stream()
                .map(name -> Model.<Object>concat(List.of(name), model.column(name)))
                .toList()));
  }

  private static Pair chosen(Dice dice, Pair in) {
    Model model = in.model();
    List<String> names = dice.some(model.names(), 1, 3);
    DataType type = model.type(names.get(0));
    boolean byType = dice.flip();
    Model result = model;
    for (String name : model.names()) {
      if (byType ? model.type(name).equals(type) : names.contains(name)) {
        List<Object> values = model.column(name);
        result = result.with("no " + name, DataType.BOOL, i -> values.get(i) == null);
      }
    }
    return new Pair(
        in.frame()
            .with((byType ? columns(type) : columns(String.join("|", names))).isNull().as("no {}")),
        result);
  }

  private static Pair function(Dice dice, Pair in) {
    Model model = in.model();
    List<String> names = dice.some(model.names(), 1, 3);
    Extensions.function(
        "spelled",
        names.stream().map(model::type).toList(),
        DataType.STRING,
        a -> text(Arrays.asList(a)));
    return new Pair(
        in.frame()
            .with(call("spelled", names.stream().map(name -> col(name)).toArray()).as("text")),
        model.with(
            "text", DataType.STRING, i -> listing(model, model.rows().subList(i, i + 1), names)));
  }

  private static Pair aggregate(Dice dice, Pair in) {
    Model model = in.model();
    List<String> names = dice.some(model.names(), 1, 3);
    List<String> keys = dice.some(model.names(), 0, 2);
    Extensions.aggregate(
        "listed", names.stream().map(model::type).toList(), DataType.STRING, new Listing());
    List<List<Object>> rows = new ArrayList<>();
    for (Model group : model.groups(keys)) {
      List<Object> row =
          new ArrayList<>(keys.isEmpty() ? List.of() : model.pick(group.rows().get(0), keys));
      row.add(listing(model, group.rows(), names));
      rows.add(row);
    }
    return new Pair(
        in.frame()
            .groupBy(keys.toArray(String[]::new))
            .agg(call("listed", names.stream().map(name -> col(name)).toArray()).as("text")),
        new Model(
            Model.concat(model.select(keys).fields(), List.of(Field.of("text", DataType.STRING))),
            rows));
  }

  private static String listing(Model model, List<List<Object>> rows, List<String> names) {
    String all =
        rows.stream()
            .map(row -> model.pick(row, names))
            .filter(values -> values.stream().allMatch(Objects::nonNull))
            .map(ShapeSteps::text)
            .collect(Collectors.joining());
    return all.isEmpty() ? null : all;
  }

  private static String text(List<Object> values) {
    return values.stream().map(Model::key).toList().toString();
  }

  /** Returns a table of the same fields, with some of the same rows. */
  private static Model similar(Dice dice, Model model) {
    return model.withRows(
        dice.table(model.fields()).rows().stream()
            .map(row -> model.rows().isEmpty() || dice.flip() ? row : dice.pick(model.rows()))
            .toList());
  }

  private static Model distinct(Model model, List<String> keys) {
    return model.withRows(model.groups(keys).stream().map(group -> group.rows().get(0)).toList());
  }
}
