package quire.dsl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.nested.JsonShape;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/** Lets the verbs of lists and structs take JSON text, by reading it once to learn its type. */
final class JsonColumns {
  private final Function<Output, Table> read;
  private final Map<List<Object>, DataType> types = new HashMap<>();

  private JsonColumns(Function<Output, Table> read) {
    this.read = read;
  }

  static JsonColumns of(Query query) {
    return new JsonColumns(
        text -> {
          Table rows = Frame.table(query);
          return Named.table(Evaluator.of(rows).named(List.of(text)), rows.extent());
        });
  }

  static JsonColumns of(Projection projection) {
    return new JsonColumns(text -> Frame.table(projection.select(List.of(text))));
  }

  /** Returns text as lists, or else as structs, and any other value as it is. */
  Output parse(Output text, boolean list) {
    if (!text.field().type().equals(DataType.STRING)) {
      return text;
    }
    if (!text.value().isScalar() || Expressions.columns(text.value()).contains(Scope.ELEMENT)) {
      throw new QuireException(
          "'"
              + text.name()
              + "' is STRING; if it is JSON, cast it to the type of its "
              + (list ? "lists" : "structs"));
    }
    DataType type =
        types.computeIfAbsent(
            List.of(text.value(), list),
            any -> {
              Table values = read.apply(text);
              return JsonShape.of(Named.in(values, text.name()), values.size(), list);
            });
    return text.with(Call.of("cast", List.of(text), List.of(type)));
  }
}
