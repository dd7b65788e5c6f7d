package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.expression.OracleNamedFunctionParameter;
import net.sf.jsqlparser.expression.PostgresNamedFunctionParameter;
import net.sf.jsqlparser.schema.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Lambda;
import quire.core.internal.plan.Output;
import quire.sql.internal.parse.Parsed;

/** Binds the calls whose arguments are more than values: lambdas, named fields, and UNNEST. */
final class NestedCalls {
  static final Set<String> NAMES =
      Set.of(
          "list_transform list_apply array_transform array_apply apply list_filter array_filter filter struct_pack struct_insert unnest generate_subscripts"
              .split(" "));

  private NestedCalls() {}

  static Expression bind(Scalars scalars, String name, List<?> operands) {
    return switch (name) {
      case "struct_pack" -> struct(scalars, List.of(), operands);
      case "struct_insert" -> {
        Expression struct = scalars.bind(first(name, operands));
        Types.require(
            Field.of(Ops.shown(struct), struct.type()), struct.type().isStruct(), "a struct");
        yield struct(scalars, StructCalls.fields(struct), operands.subList(1, operands.size()));
      }
      case "unnest" -> {
        first(name, operands);
        yield Unnests.of(scalars).value(scalars, operands);
      }
      case "generate_subscripts" -> {
        Expression list = scalars.bind(first(name, operands));
        if (operands.size() != 2
            || !Ops.constant(scalars.bind((Object) operands.get(1)), DataType.INT).equals(1)) {
          throw new QuireException("generate_subscripts takes a list and the dimension 1");
        }
        yield Unnests.of(scalars).element(Unnests.positions(list));
      }
      default -> lambda(scalars, name, operands);
    };
  }

  private static Object first(String name, List<?> operands) {
    if (operands.isEmpty()) {
      throw new QuireException("The function " + name + " needs an argument");
    }
    return operands.get(0);
  }

  /** Returns the name and the value of an argument such as {@code size := 3}, if it is one. */
  static Optional<Map.Entry<String, Object>> named(Object argument) {
    if (argument instanceof OracleNamedFunctionParameter named) {
      return Optional.of(Map.entry(named.getName(), named.getExpression()));
    }
    return argument instanceof PostgresNamedFunctionParameter named
        ? Optional.of(Map.entry(named.getName(), named.getExpression()))
        : Optional.empty();
  }

  private static Expression struct(Scalars scalars, List<Slot> start, List<?> operands) {
    List<Slot> fields = new ArrayList<>(start);
    for (Object operand : operands) {
      Map.Entry<String, Object> field =
          named(operand)
              .or(
                  () ->
                      operand instanceof Column column
                          ? Optional.of(Map.entry(column.getColumnName(), operand))
                          : Optional.empty())
              .orElseThrow(() -> new QuireException("A field needs a name, as in name := value"));
      fields.add(new Slot(Parsed.unquote(field.getKey()), scalars.bind(field.getValue())));
    }
    return StructCalls.of(fields.stream().map(Slot::name).toList(), Slot.values(fields));
  }

  private static Expression lambda(Scalars scalars, String name, List<?> operands) {
    if (operands.size() != 2
        || !(operands.get(1) instanceof net.sf.jsqlparser.expression.Function lambda)
        || !lambda.getName().equals("lambda_of")
        || lambda.getParameters() == null
        || lambda.getParameters().size() > 3) {
      throw new QuireException(
          "The function "
              + name
              + " takes a list and a lambda of its element and perhaps its position, such as lambda x: x + 1");
    }
    Expression list = ListCalls.list(scalars.bind((Object) operands.get(0)));
    List<?> parts = lambda.getParameters();
    List<Ref> parameters =
        List.of(
            scalars.binding.fresh("element", list.type().element()),
            scalars.binding.fresh("position", DataType.LONG));
    Map<String, Expression> names = new HashMap<>();
    for (int i = 0; i < parts.size() - 1; i++) {
      names.put(
          TextCalls.text(scalars.bind((Object) parts.get(i))).toLowerCase(Locale.ROOT),
          i == 0 ? parameters.get(0) : Ops.call("plus", parameters.get(1), Ops.of(1)));
    }
    Expression body = scalars.bind(parts.get(parts.size() - 1), names);
    boolean filter = name.endsWith("filter");
    return Lambda.call(
        filter ? "listFilter" : "listMap",
        Output.of(Ops.shown(list), list),
        parameters,
        filter ? Ops.truth(body) : body);
  }
}
