package quire.dsl;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.exec.BlankColumns;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.SetVerbs;
import quire.core.internal.plan.Verbs;

/** The rows in which two frames differ, matched by key. */
final class FrameDiff {
  // Each side has this name for a column that is never null, and before the names of its own.
  private static final String BEFORE = "before";
  private static final String AFTER = "after";

  private FrameDiff() {}

  static Query of(Frame before, Frame after, List<String> keys) {
    List<Query> sides =
        SetVerbs.aligned(
            BlankColumns.stacked(
                List.of(unique(before, keys, "first").query, unique(after, keys, "second").query)));
    Schema schema = before.schema();
    List<String> values = schema.names().stream().filter(name -> !keys.contains(name)).toList();
    Query left = marked(sides.get(0), BEFORE);
    Query right = marked(sides.get(1), AFTER);
    Query both =
        Verbs.fullJoinOn(left, right, keys.stream().map(key -> same(left, right, key)).toList());
    List<Expression> alike = new ArrayList<>(List.of(present(both, BEFORE), present(both, AFTER)));
    values.forEach(name -> alike.add(same(both, both, name)));
    Query rows = Verbs.filter(both, List.of(Call.of("not", Expressions.join("and", alike))));

    List<Output> columns = new ArrayList<>();
    for (String key : keys) {
      columns.add(
          Output.of(
              key,
              Call.of(
                  "coalesce", side(rows, BEFORE, key).value(), side(rows, AFTER, key).value())));
    }
    columns.add(
        Output.of(
            "change",
            Call.of(
                "when",
                Call.of("not", present(rows, BEFORE)),
                Literal.of(DataType.STRING, "added"),
                present(rows, AFTER),
                Literal.of(DataType.STRING, "changed"),
                Literal.of(DataType.STRING, "removed"))));
    for (String name : values) {
      columns.add(side(rows, BEFORE, name).as(name + "_" + BEFORE));
      columns.add(side(rows, AFTER, name).as(name + "_" + AFTER));
    }
    return new Projection(rows).select(columns);
  }

  private static Frame unique(Frame rows, List<String> keys, String which) {
    keys.forEach(rows.schema()::indexOf);
    return Keys.checked(
        rows,
        () ->
            Keys.requireUnique(
                rows, keys, key -> "The " + which + " frame of a diff repeats the key " + key));
  }

  private static Query marked(Query rows, String side) {
    Projection projection = new Projection(rows);
    List<Output> columns = new ArrayList<>();
    columns.add(Output.of(side, Literal.of(DataType.BOOL, true)));
    projection.columns().forEach(column -> columns.add(column.as(side + " " + column.name())));
    return projection.select(columns);
  }

  private static Output side(Query rows, String side, String name) {
    return rows.heading().column(side + " " + name);
  }

  private static Expression present(Query rows, String side) {
    return Call.of("isNotNull", rows.heading().column(side).value());
  }

  private static Expression same(Query left, Query right, String name) {
    return Call.of(
        "notDistinct", side(left, BEFORE, name).value(), side(right, AFTER, name).value());
  }
}
