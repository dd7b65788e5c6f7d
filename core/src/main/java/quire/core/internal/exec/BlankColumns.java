package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Table;

/**
 * Gives a column with only nulls the type of those that it is stacked or joined with. Only where
 * their types differ by more than width is any data read, and then as far as the first value.
 */
public final class BlankColumns {
  private record Place(int query, Field field) {}

  private BlankColumns() {}

  /** Returns queries that are to be stacked. */
  public static List<Query> stacked(List<Query> queries) {
    Map<String, List<Place>> columns = new LinkedHashMap<>();
    for (int i = 0; i < queries.size(); i++) {
      for (Field field : queries.get(i).heading().schema().fields()) {
        columns.computeIfAbsent(field.name(), name -> new ArrayList<>()).add(new Place(i, field));
      }
    }
    return retype(queries, columns.values());
  }

  /** Returns the two sides of a join on these keys. */
  public static List<Query> joined(
      Query left, List<String> leftKeys, Query right, List<String> rightKeys) {
    List<List<Place>> pairs = new ArrayList<>();
    for (int i = 0; i < leftKeys.size() && leftKeys.size() == rightKeys.size(); i++) {
      pairs.add(
          List.of(
              new Place(0, left.heading().schema().field(leftKeys.get(i))),
              new Place(1, right.heading().schema().field(rightKeys.get(i)))));
    }
    return retype(List.of(left, right), pairs);
  }

  private static List<Query> retype(List<Query> queries, Iterable<List<Place>> columns) {
    Map<Integer, List<Output>> changes = new LinkedHashMap<>();
    for (List<Place> column : columns) {
      List<Place> blank = new ArrayList<>();
      List<Place> deciding =
          Widening.deciding(
              column,
              place -> place.field.type(),
              place -> {
                Table table = Executor.table(queries.get(place.query));
                return Widening.isBlank(table.vector(place.field.name()), table.extent())
                    && blank.add(place);
              });
      DataType type = deciding.get(0).field.type();
      for (Place place : blank) {
        changes
            .computeIfAbsent(place.query, query -> new ArrayList<>())
            .add(new Output(place.field.withType(type), Literal.of(type, null)));
      }
    }
    List<Query> result = new ArrayList<>(queries);
    changes.forEach((i, outputs) -> result.set(i, new Projection(queries.get(i)).with(outputs)));
    return result;
  }
}
