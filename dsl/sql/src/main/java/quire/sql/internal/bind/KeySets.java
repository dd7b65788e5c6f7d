package quire.sql.internal.bind;

import java.util.List;
import java.util.function.Function;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.statement.select.GroupByElement;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.GroupingSets;

/** Spells out the sets of keys that a GROUP BY stands for. */
final class KeySets {

  private final Function<Object, Expression> bind;

  private KeySets(Function<Object, Expression> bind) {
    this.bind = bind;
  }

  static boolean isAll(GroupByElement groups) {
    List<?> terms = groups.getGroupByExpressionList();
    return terms != null && terms.size() == 1 && terms.get(0) instanceof AllValue;
  }

  static List<List<Expression>> of(GroupByElement groups, Function<Object, Expression> bind) {
    KeySets sets = new KeySets(bind);
    List<?> terms = groups.getGroupByExpressionList();
    List<List<Expression>> plain = sets.product(terms == null ? List.of() : terms);
    return groups.getGroupingSets().isEmpty()
        ? plain
        : GroupingSets.times(plain, sets.union(groups.getGroupingSets()));
  }

  private List<List<Expression>> product(List<?> terms) {
    List<List<Expression>> sets = List.of(List.of());
    for (Object term : terms) {
      sets = GroupingSets.times(sets, sets(term));
    }
    return sets;
  }

  private List<List<Expression>> union(List<?> terms) {
    return terms.stream().flatMap(term -> sets(term).stream()).toList();
  }

  private List<List<Expression>> sets(Object term) {
    if (term instanceof ExpressionList<?> list) {
      return product(list);
    }
    if (term instanceof net.sf.jsqlparser.expression.Function call
        && call.getParameters() != null) {
      String name = Binding.key(call.getName());
      if (name.equals("grouping_sets")) {
        return union(call.getParameters());
      }
      if (name.equals("rollup") || name.equals("cube")) {
        List<List<Expression>> parts =
            call.getParameters().stream().map(part -> sets(part).get(0)).toList();
        return name.equals("cube") ? GroupingSets.cube(parts) : GroupingSets.rollup(parts);
      }
    }
    return List.of(List.of(bind.apply(term)));
  }
}
