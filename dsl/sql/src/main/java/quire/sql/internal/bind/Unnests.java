package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.sql.internal.parse.Parsed;

/**
 * The calls of UNNEST in one SELECT or one item of FROM. Their lists go side by side, the shorter
 * ones filled with nulls. One that reads the result of another comes in a later round.
 */
final class Unnests {
  private final Binding binding;
  private final List<Map<Expression, Ref>> rounds = new ArrayList<>();

  Unnests(Binding binding) {
    this.binding = binding;
  }

  static Unnests of(Scalars scalars) {
    Unnests unnests = scalars.clause.unnests();
    if (unnests == null) {
      throw new QuireException(
          "UNNEST cannot stand in "
              + scalars.clause.name()
              + "; put it in FROM, or in the list of a subquery");
    }
    return unnests;
  }

  /** Returns the arguments of a node, if it is a call of UNNEST. */
  static Optional<List<?>> arguments(Object node) {
    return node instanceof net.sf.jsqlparser.expression.Function call
            && Binding.key(call.getName()).equals("unnest")
        ? Optional.ofNullable(call.getParameters())
        : Optional.empty();
  }

  static Expression positions(Expression list) {
    return ListCalls.range(List.of(Ops.of(1), ListCalls.length(list)), true);
  }

  boolean gives(String column) {
    return rounds.stream()
        .anyMatch(round -> round.values().stream().anyMatch(each -> each.name().equals(column)));
  }

  /** Returns the column that stands for each element of a list. */
  Ref element(Expression list) {
    Set<Expression> read = Expressions.parts(List.of(list));
    int round = rounds.size();
    while (round > 0 && rounds.get(round - 1).values().stream().noneMatch(read::contains)) {
      round--;
    }
    if (round == rounds.size()) {
      rounds.add(new LinkedHashMap<>());
    }
    return rounds
        .get(round)
        .computeIfAbsent(list, any -> binding.fresh("unnest", list.type().element()));
  }

  /** Binds a call that stands for one value. */
  Expression value(Scalars scalars, List<?> arguments) {
    List<Slot> columns = columns(scalars, arguments, "");
    if (columns.size() != 1 || !columns.get(0).name().isEmpty()) {
      throw new QuireException("UNNEST of a struct must stand alone in the list of a SELECT");
    }
    return columns.get(0).value();
  }

  /** Binds a call that stands alone: its elements under a name, or the fields of a struct. */
  List<Slot> columns(Scalars scalars, List<?> arguments, String name) {
    int levels = 1;
    for (Object argument : arguments.subList(1, arguments.size())) {
      Map.Entry<String, Object> option =
          NestedCalls.named(argument)
              .orElseThrow(() -> new QuireException("UNNEST takes one list or struct"));
      Expression value = scalars.bind(option.getValue());
      levels =
          switch (Binding.key(option.getKey())) {
            case "recursive" -> (Boolean) Ops.constant(value, DataType.BOOL) ? Types.MAX_DEPTH : 1;
            case "max_depth" -> (Integer) Ops.constant(value, DataType.INT);
            default -> throw binding.refuse("For UNNEST, the option " + option.getKey());
          };
    }
    Expression value = scalars.bind((Object) arguments.get(0));
    if (!value.type().isStruct()) {
      for (value = ListCalls.list(value); levels > 0 && value.type().isList(); levels--) {
        value = element(value);
      }
    }
    return spread(new Slot(name, value), levels);
  }

  private static List<Slot> spread(Slot slot, int levels) {
    return levels > 0 && slot.value().type().isStruct()
        ? StructCalls.fields(slot.value()).stream()
            .flatMap(field -> spread(field, levels - 1).stream())
            .toList()
        : List.of(slot);
  }

  /** Gives the rows a row for each element, and a row with none stays if {@code keepEmpty}. */
  void apply(QueryDraft rows, boolean keepEmpty) {
    for (Map<Expression, Ref> round : rounds) {
      rows.define(
          round.entrySet().stream()
              .map(each -> Ops.output(each.getValue(), each.getKey()))
              .toList());
      rows.explode(round.values().stream().map(Ref::name).toList(), keepEmpty);
    }
  }

  /** Returns whether an item of FROM is a call of UNNEST. */
  static boolean isItem(FromItem item) {
    return item instanceof TableFunction call && arguments(call.getFunction()).isPresent();
  }

  /** Binds an item of FROM, and returns its columns. */
  List<Slot> item(TableFunction item, Namespace scope) {
    binding.allow(item.getFunction());
    List<?> arguments = arguments(item.getFunction()).orElseThrow();
    Scalars scalars = new Scalars(binding, scope, Scalars.Clause.plain("FROM"));
    if (arguments.size() != 1) {
      throw new QuireException("In FROM, UNNEST takes one list");
    }
    Expression list = ListCalls.list(scalars.bind((Object) arguments.get(0)));
    if (scalars.subqueries.needJoins()) {
      throw binding.refuse("In the UNNEST of FROM, a correlated subquery");
    }
    Slot elements =
        new Slot(
            item.getAlias() == null ? "unnest" : Parsed.unquote(item.getAlias().getName()),
            element(list));
    if (item.getWithClause() != null && !item.getWithClause().equalsIgnoreCase("ordinality")) {
      throw binding.refuse("WITH " + item.getWithClause());
    }
    return item.getWithClause() == null
        ? List.of(elements)
        : List.of(elements, new Slot("ordinality", element(positions(list))));
  }

  /** Returns whether some rows have all the columns that the lists read. */
  boolean readsOnly(Relation rows) {
    return rounds.get(0).keySet().stream().allMatch(rows.query().heading()::covers);
  }
}
