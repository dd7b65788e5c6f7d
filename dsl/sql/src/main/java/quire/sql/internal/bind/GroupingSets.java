package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.statement.select.GroupByElement;
import quire.core.QuireException;
import quire.core.internal.plan.Expression;

/** Spells out the sets of keys that a GROUP BY stands for. */
final class GroupingSets {
  private static final int MOST = 1024;

  private final Function<Object, Expression> bind;

  private GroupingSets(Function<Object, Expression> bind) {
    this.bind = bind;
  }

  static boolean isAll(GroupByElement groups) {
    List<?> terms = groups.getGroupByExpressionList();
    return terms != null && terms.size() == 1 && terms.get(0) instanceof AllValue;
  }

  static List<List<Expression>> of(GroupByElement groups, Function<Object, Expression> bind) {
    GroupingSets sets = new GroupingSets(bind);
    List<?> terms = groups.getGroupByExpressionList();
    List<List<Expression>> plain = sets.product(terms == null ? List.of() : terms);
    return groups.getGroupingSets().isEmpty()
        ? plain
        : times(plain, sets.union(groups.getGroupingSets()));
  }

  private List<List<Expression>> product(List<?> terms) {
    List<List<Expression>> sets = List.of(List.of());
    for (Object term : terms) {
      sets = times(sets, sets(term));
    }
    return sets;
  }

  private List<List<Expression>> union(List<?> terms) {
    return terms.stream().flatMap(term -> sets(term).stream()).toList();
  }

  private static List<List<Expression>> times(List<List<Expression>> a, List<List<Expression>> b) {
    if ((long) a.size() * b.size() > MOST) {
      throw new QuireException("A query may have at most " + MOST + " grouping sets");
    }
    return a.stream()
        .flatMap(first -> b.stream().map(second -> Ops.<Expression>concat(first, second)))
        .toList();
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
        List<List<Expression>> sets = new ArrayList<>(List.of(List.of()));
        for (Object part : call.getParameters()) {
          List<Expression> keys = sets(part).get(0);
          if (name.equals("cube")) {
            sets = times(sets, List.of(keys, List.of()));
          } else {
            sets.add(0, Ops.concat(sets.get(0), keys));
          }
        }
        return sets;
      }
    }
    return List.of(List.of(bind.apply(term)));
  }
}
