package quire.dsl.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.NestedValues;
import quire.core.internal.data.Texts;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Written;

/**
 * The text of an expression or of a chain of verbs. Different computations have different texts, so
 * a text can name a cached result, unless it has a lambda in it.
 */
public final class Term {
  /** Stands for a user's function. */
  public static final Term LAMBDA = new Term(List.of("<lambda>"), true);

  // A longer term that is used twice is printed once, under a name.
  private static final int SHORT = 400;
  // Each is a String, a Term or a Source.
  private final List<Object> parts;
  private final boolean hasLambda;
  private final int length;

  private record Source(Once<String> text) {}

  private Term(List<Object> parts, boolean isLambda) {
    this.parts = parts;
    boolean lambda = isLambda;
    int total = 0;
    for (Object part : parts) {
      lambda |= part instanceof Term term && term.hasLambda;
      total +=
          Math.min(
              SHORT,
              part instanceof Term term
                  ? term.length
                  : part instanceof String text ? text.length() : 1);
      total = Math.min(SHORT, total);
    }
    hasLambda = lambda;
    length = total;
  }

  /** Returns a leaf that prints as the digest of a table's content. */
  public static Term source(Table table) {
    return new Term(
        List.of(
            new Source(new Once<>(() -> "source(" + Digests.of(Written.withTexts(table)) + ")"))),
        false);
  }

  /** Returns a list of numbers that is spelled only when it is printed. It keeps the array. */
  public static Term numbers(double[] values) {
    Once<String> text =
        new Once<>(() -> DoubleStream.of(values).mapToObj(Texts::ofDouble).toList().toString());
    return new Term(List.of(new Source(text)), false);
  }

  /** Returns a call. An argument is a term, a value, or a list or array of arguments. */
  public static Term of(String function, @Nullable Object... arguments) {
    return call(new ArrayList<>(List.of(function)), arguments);
  }

  /** Returns a call on this term. */
  public Term call(String method, @Nullable Object... arguments) {
    return call(new ArrayList<>(List.of(this, "." + method)), arguments);
  }

  /** Returns a call on this term, on a line of its own. */
  public Term step(String verb, @Nullable Object... arguments) {
    return call(new ArrayList<>(List.of(this, "\n  ." + verb)), arguments);
  }

  public boolean hasLambda() {
    return hasLambda;
  }

  private static Term call(List<Object> parts, @Nullable Object[] arguments) {
    append(parts, Arrays.asList(arguments), "(", ")");
    return new Term(parts, false);
  }

  private static void append(List<Object> parts, List<?> arguments, String open, String close) {
    parts.add(open);
    for (int i = 0; i < arguments.size(); i++) {
      Object argument = arguments.get(i);
      parts.add(i == 0 ? "" : ", ");
      if (argument instanceof List<?> list) {
        append(parts, list, "[", "]");
      } else if (argument instanceof Object[] array) {
        append(parts, Arrays.asList(array), "[", "]");
      } else {
        parts.add(argument instanceof Term ? argument : literal(argument));
      }
    }
    parts.add(close);
  }

  private static String literal(@Nullable Object value) {
    if (value instanceof String text) {
      return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
    if (value instanceof Map<?, ?> fields) {
      return fields.entrySet().stream()
          .map(field -> of("", field.getKey(), field.getValue()).toString())
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value != null
        && !(value instanceof int[])
        && value.getClass().isArray()
        && !(value instanceof byte[])) {
      return of("", NestedValues.elements(value)).toString();
    }
    if (value instanceof int[] numbers) {
      return Arrays.toString(numbers);
    }
    if (value instanceof Long || value instanceof Float) {
      return Texts.of(value) + (value instanceof Long ? "L" : "f");
    }
    if (value == null
        || value instanceof Integer
        || value instanceof Double
        || value instanceof Boolean
        || value instanceof DataType) {
      return Texts.of(value);
    }
    return value.getClass().getSimpleName() + "(" + literal(Texts.of(value)) + ")";
  }

  /** Prints this term, hashing each source that has no stored digest. */
  @Override
  public String toString() {
    Map<Term, Integer> names = new IdentityHashMap<>();
    List<Term> shared = new ArrayList<>();
    Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    // Chains can be deeper than the stack, so neither walk recurses.
    Deque<Object> pending = new ArrayDeque<>(parts);
    while (!pending.isEmpty()) {
      if (pending.pop() instanceof Term term && term.length >= SHORT) {
        if (seen.add(term)) {
          pending.addAll(term.parts);
        } else if (names.putIfAbsent(term, names.size() + 1) == null) {
          shared.add(term);
        }
      }
    }
    StringBuilder out = new StringBuilder();
    print(names, out);
    for (Term term : shared) {
      term.print(names, out.append("\nwhere $").append(names.get(term)).append(" = "));
    }
    return out.toString();
  }

  private void print(Map<Term, Integer> names, StringBuilder out) {
    Deque<Object> pending = new ArrayDeque<>(parts);
    while (!pending.isEmpty()) {
      Object part = pending.pop();
      if (!(part instanceof Term term)) {
        out.append(part instanceof Source source ? source.text.get() : part);
      } else if (names.containsKey(term)) {
        out.append('$').append(names.get(term));
      } else {
        for (int i = term.parts.size() - 1; i >= 0; i--) {
          pending.push(term.parts.get(i));
        }
      }
    }
  }
}
