package quire.core.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import quire.core.internal.plan.Expression.Ref;

/** Walks over expressions. They are graphs with shared parts, and each walk visits a part once. */
public final class Expressions {
  private Expressions() {}

  /** Returns every distinct part of some expressions, each before its inputs. */
  public static Set<Expression> parts(Collection<? extends Expression> expressions) {
    Set<Expression> parts = new LinkedHashSet<>();
    Deque<Expression> pending = new ArrayDeque<>(expressions);
    while (!pending.isEmpty()) {
      Expression next = pending.remove();
      if (parts.add(next)) {
        pending.addAll(next.inputs());
      }
    }
    return parts;
  }

  /** Returns the names of the columns that some expressions read. */
  public static Set<String> columns(Collection<? extends Expression> expressions) {
    Set<String> names = new LinkedHashSet<>();
    for (Expression part : parts(expressions)) {
      if (part instanceof Ref column) {
        names.add(column.name());
      }
    }
    return names;
  }

  /** Returns some names, and then those of the columns that some expressions read. */
  public static Set<String> columns(Collection<String> names, List<Expression> expressions) {
    Set<String> all = new LinkedHashSet<>(names);
    all.addAll(columns(expressions));
    return all;
  }

  public static Set<String> columns(Expression expression) {
    return columns(List.of(expression));
  }

  /** Returns the operands of nested calls of a function, such as {@code and}, in order. */
  public static List<Expression> split(String function, Expression expression) {
    List<Expression> operands = new ArrayList<>();
    Set<Expression> seen = new HashSet<>();
    Deque<Expression> pending = new ArrayDeque<>(List.of(expression));
    while (!pending.isEmpty()) {
      Expression next = pending.pop();
      if (!seen.add(next)) {
        continue;
      }
      if (Call.as(function, next) == null) {
        operands.add(next);
      } else {
        pending.push(next.inputs().get(1));
        pending.push(next.inputs().get(0));
      }
    }
    return operands;
  }

  /** Joins one or more conditions by {@code and} or {@code or}, in a balanced tree. */
  public static Expression join(String function, List<Expression> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : Call.of(
            function,
            join(function, operands.subList(0, half)),
            join(function, operands.subList(half, operands.size())));
  }
}
