package quire.dsl.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Stacks columns into rows of a name and a value. */
public final class Unpivot {
  private Unpivot() {}

  /** Returns the other columns once for each of {@code columns}, beside its name and its values. */
  public static Table of(Table table, List<String> columns, String name, String value) {
    if (columns.isEmpty()) {
      throw new QuireException("Name at least one column to unpivot");
    }
    Function<Table, List<Table>> parts = rows -> parts(rows, columns, name, value);
    Table whole = Combine.of(parts.apply(table), false);
    return Pieces.either(
        table,
        whole,
        pieces -> {
          List<List<Table>> each = pieces.stream().map(parts).toList();
          return Pieces.stack(
              whole.schema(),
              IntStream.range(0, columns.size())
                  .boxed()
                  .flatMap(column -> each.stream().map(piece -> piece.get(column)))
                  .toList());
        });
  }

  private static List<Table> parts(Table table, List<String> columns, String name, String value) {
    List<Vector> values = Operands.unify("unpivot", Named.all(table.select(columns)));
    List<Named> kept = Named.all(table.drop(columns));
    return IntStream.range(0, columns.size())
        .mapToObj(
            i -> {
              List<Named> all = new ArrayList<>(kept);
              all.add(Named.of(name, new Constant(DataType.STRING, columns.get(i))));
              all.add(Named.of(value, values.get(i)));
              return Named.table(all, table.extent());
            })
        .toList();
  }
}
