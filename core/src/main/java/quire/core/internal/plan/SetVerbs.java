package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.internal.operator.combine.Combine;

/** The verbs that take rows as members of a set, where null equals null. */
public final class SetVerbs {
  private SetVerbs() {}

  /** Keeps the first row with each combination of some keys. */
  public static Query distinct(Query input, List<Expression> keys) {
    return keys.isEmpty()
        ? Verbs.limit(input, 1)
        : Verbs.aggregate(input, keys, input.heading().columns());
  }

  /** Keeps the first of equal rows. */
  public static Query distinct(Query input) {
    return distinct(input, Output.values(input.heading().columns()));
  }

  /** Returns queries of the same column names, with those in one order and of the same types. */
  public static List<Query> aligned(List<Query> parts) {
    List<Field> fields =
        Combine.fields(parts.stream().map(part -> part.heading().schema()).toList(), false);
    return parts.stream()
        .map(
            part -> {
              Projection projection = new Projection(part);
              return projection.select(
                  fields.stream()
                      .map(
                          field ->
                              new Output(
                                  field,
                                  Verbs.widen(projection.column(field.name()), field.type())))
                      .toList());
            })
        .toList();
  }

  /**
   * Keeps the left rows that the right query has too, or those that it lacks, in their order.
   *
   * @param all whether equal rows are kept, each matching one on the other side, from the first
   */
  public static Query match(Query first, Query second, boolean shared, boolean all) {
    List<Query> sides = aligned(List.of(first, second));
    List<String> names = first.heading().schema().names();
    Query left = keys(sides.get(0), "left", all);
    Query right = keys(sides.get(1), "right", all);
    List<Expression> a = Output.values(left.heading().columns());
    List<Expression> b = Output.values(right.heading().columns());
    Projection kept =
        new Projection(
            Verbs.joinOn(
                shared ? JoinNode.Kind.SEMI : JoinNode.Kind.ANTI,
                left,
                right,
                IntStream.range(0, a.size())
                    .mapToObj(i -> Call.of("notDistinct", a.get(i), b.get(i)))
                    .toList()));
    List<Output> columns = kept.columns();
    Query result =
        kept.select(
            IntStream.range(0, names.size())
                .mapToObj(i -> columns.get(i).as(names.get(i)))
                .toList());
    return all ? result : distinct(result);
  }

  /** Names the columns by their side and place, and perhaps numbers the rows that are equal. */
  private static Query keys(Query input, String side, boolean numbered) {
    Projection projection = new Projection(input);
    List<Output> columns = new ArrayList<>(projection.columns());
    if (numbered) {
      columns.add(
          Output.of("", new Over((Call) Call.of("rowNumber"), Output.values(columns), false)));
    }
    return projection.select(
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).as(side + " " + i))
            .toList());
  }
}
