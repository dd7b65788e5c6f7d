package quire.io.json.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryBreakException;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParserConstants;
import net.thisptr.jackson.jq.internal.javacc.ParseException;
import net.thisptr.jackson.jq.internal.javacc.Token;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;
import net.thisptr.jackson.jq.internal.tree.FormattingFilter;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.FunctionDefinition;
import net.thisptr.jackson.jq.internal.tree.ImportStatement;
import net.thisptr.jackson.jq.internal.tree.PipedQuery;
import net.thisptr.jackson.jq.internal.tree.RecursionOperator;
import net.thisptr.jackson.jq.internal.tree.StringInterpolation;
import net.thisptr.jackson.jq.internal.tree.TryCatch;
import net.thisptr.jackson.jq.internal.tree.VariableAccess;
import net.thisptr.jackson.jq.internal.tree.binaryop.SimpleBinaryOperatorExpression;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.UpdateAssignment;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketExtractFieldAccess;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Parallel;

/**
 * Parses a filter with jackson-jq, and mends the tree. The library has no hook for any of this, so
 * the nodes' fields are set by reflection, and {@code JqTest} holds each change.
 *
 * <ul>
 *   <li>Loops and recursion stop at an interrupt.
 *   <li>Integers that overflow become doubles, and do not wrap around. They compare exactly.
 *   <li>An operand that has returned takes no stack.
 *   <li>{@code try} catches only what its own body raises, and no {@code break}.
 *   <li>{@code |=} deletes where its right side has no output.
 *   <li>Strings interpolate values as {@code tostring} gives them.
 * </ul>
 */
final class JqCompiler {
  private static final Set<String> OUTSIDE =
      Set.of("env", "input", "inputs", "input_filename", "input_line_number");
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
  private static final double SAFE = 0x1p63 - 0x1p12;

  private final String filter;
  private final Set<String> called = new LinkedHashSet<>();
  private final Set<String> defined = new HashSet<>();

  JqCompiler(String filter) {
    this.filter = filter;
  }

  Expression compile() {
    try {
      return (Expression) mend(parse(filter + "\n"));
    } catch (JsonQueryException e) {
      String reason =
          e.getCause() instanceof ParseException stuck && stuck.currentToken != null
              ? stuck.currentToken.next.image.isEmpty()
                  ? "it ends too early"
                  : "'%s' is not expected at line %s, column %s"
                      .formatted(
                          stuck.currentToken.next.image,
                          stuck.currentToken.next.beginLine,
                          stuck.currentToken.next.beginColumn)
              : String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw new QuireException("The filter " + Spans.show(filter) + " is malformed: " + reason, e);
    } catch (StackOverflowError e) {
      throw new QuireException("The filter " + Spans.show(filter) + " is nested too deep", e);
    } catch (ReflectiveOperationException e) {
      throw new QuireException("Filters of jq need version 1.6.0 of jackson-jq", e);
    }
  }

  /** The library wants an {@code else} for each {@code if}, so one is put where it misses that. */
  private static Expression parse(String text) throws JsonQueryException {
    try {
      return ExpressionParser.compile(text, Versions.JQ_1_7);
    } catch (JsonQueryException e) {
      if (!(e.getCause() instanceof ParseException stuck)
          || stuck.currentToken == null
          || !stuck.currentToken.next.image.equals("end")
          || Stream.of(stuck.expectedTokenSequences)
              .noneMatch(tokens -> tokens[0] == ExpressionParserConstants.KEYWORD_ELSE)) {
        throw e;
      }
      List<String> lines = new ArrayList<>(text.lines().toList());
      Token end = stuck.currentToken.next;
      lines.set(
          end.beginLine - 1,
          new StringBuilder(lines.get(end.beginLine - 1))
              .insert(end.beginColumn - 1, " else . ")
              .toString());
      return parse(String.join("\n", lines) + "\n");
    }
  }

  /** Throws unless every function that is called is the filter's own, or one of these. */
  void requireKnown(Set<String> builtins) {
    for (String function : called) {
      if (defined.contains(function) || builtins.contains(function)) {
        continue;
      }
      String name = function.substring(0, function.indexOf('/'));
      throw OUTSIDE.contains(name)
          ? outside(name)
          : new QuireException(
              "jq has no function %s. The nearest is %s"
                  .formatted(
                      function, Names.nearest(function, new TreeSet<>(builtins)).orElse("")));
    }
  }

  private static QuireException outside(String what) {
    return new QuireException(
        "A filter sees only its row, and no files, other input or environment, so it has no "
            + what);
  }

  private Object mend(Object node) throws ReflectiveOperationException {
    if (node instanceof List<?> list) {
      List<@Nullable Object> mended = new ArrayList<>();
      for (Object each : list) {
        mended.add(each == null ? null : mend(each));
      }
      return mended;
    }
    if (node instanceof Pair<?, ?> pair) {
      return Pair.of(mend(pair._1), mend(pair._2));
    }
    if (node instanceof BinaryOperator operator) {
      return new Exact(operator);
    }
    if (!node.getClass().getName().startsWith(TryCatch.class.getPackageName())) {
      return node;
    }
    Map<String, @Nullable Object> parts = new HashMap<>();
    for (Class<?> type = node.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          field.set(node, mendPart(node, field.getName(), field.get(node)));
          parts.put(field.getName(), field.get(node));
        }
      }
    }
    return replaced(node, parts);
  }

  private @Nullable Object mendPart(Object node, String name, @Nullable Object part)
      throws ReflectiveOperationException {
    if (part == null) {
      return node instanceof StringInterpolation
          ? new FormattingFilter("text", Versions.JQ_1_7)
          : null;
    }
    Object mended = mend(part);
    if (node instanceof SimpleBinaryOperatorExpression
        && mended instanceof Expression operand
        && (part instanceof FunctionCall || part instanceof PipedQuery)) {
      return unwound(operand);
    }
    return node instanceof FunctionDefinition && name.equals("body")
        ? interruptible((Expression) mended)
        : mended;
  }

  private Object replaced(Object node, Map<String, @Nullable Object> parts) {
    if (node instanceof ImportStatement) {
      throw outside("import or include");
    }
    if (node instanceof VariableAccess && "ENV".equals(parts.get("name"))) {
      throw outside("$ENV");
    }
    if (parts.get("args") instanceof List<?> arguments) {
      if (node instanceof FunctionDefinition) {
        defined.add(parts.get("fname") + "/" + arguments.size());
        arguments.forEach(parameter -> defined.add(parameter + "/0"));
      } else {
        called.add(parts.get("name") + "/" + arguments.size());
      }
    }
    if (parts.get("tryExpr") instanceof Expression body) {
      return guarded(body, (Expression) parts.get("catchExpr"));
    }
    if (node instanceof UpdateAssignment
        && parts.get("lhs") instanceof Expression paths
        && parts.get("rhs") instanceof Expression update) {
      return new FunctionCall(null, "_update", List.of(paths, update), Versions.JQ_1_7);
    }
    return node instanceof BracketExtractFieldAccess || node instanceof RecursionOperator
        ? interruptible((Expression) node)
        : node;
  }

  private static Expression interruptible(Expression body) {
    return (scope, in, path, output, requirePath) -> {
      Parallel.checkInterrupt();
      body.apply(scope, in, path, interruptible(output), requirePath);
    };
  }

  static PathOutput interruptible(PathOutput output) {
    return (value, path) -> {
      Parallel.checkInterrupt();
      output.emit(value, path);
    };
  }

  /** Holds each output until the next, so that the last is given after the stack has unwound. */
  private static Expression unwound(Expression operand) {
    return (scope, in, path, output, requirePath) -> {
      Deque<JsonNode> held = new ArrayDeque<>(1);
      try {
        operand.apply(
            scope,
            in,
            value -> {
              release(held, output);
              held.add(value);
            });
      } catch (JsonQueryException e) {
        release(held, output);
        throw e;
      }
      release(held, output);
    };
  }

  private static void release(Deque<JsonNode> held, PathOutput output) throws JsonQueryException {
    if (!held.isEmpty()) {
      output.emit(held.remove(), null);
    }
  }

  private static Expression guarded(Expression body, @Nullable Expression handler) {
    return (scope, in, path, output, requirePath) -> {
      boolean[] outside = {false};
      PathOutput onward =
          (value, at) -> {
            outside[0] = true;
            output.emit(value, at);
            outside[0] = false;
          };
      try {
        body.apply(scope, in, path, onward, requirePath);
      } catch (JsonQueryException e) {
        if (outside[0] || e instanceof JsonQueryBreakException) {
          throw e;
        }
        if (handler != null) {
          handler.apply(scope, e.getMessageAsJsonNode(), null, output, requirePath);
        }
      }
    };
  }

  /** An operator that is right on large integers too. */
  private record Exact(BinaryOperator plain) implements BinaryOperator {
    @Override
    public JsonNode apply(ObjectMapper mapper, JsonNode left, JsonNode right)
        throws JsonQueryException {
      if (!left.isIntegralNumber()
          || !right.isIntegralNumber()
          || (left.isInt() && right.isInt())) {
        return plain.apply(mapper, left, right);
      }
      if (COMPARISONS.contains(image())) {
        int order = left.bigIntegerValue().compareTo(right.bigIntegerValue());
        return plain.apply(mapper, IntNode.valueOf(order), IntNode.valueOf(0));
      }
      JsonNode rough = plain.apply(mapper, real(left), real(right));
      return left.canConvertToLong()
              && right.canConvertToLong()
              && Math.abs(rough.asDouble()) < SAFE
          ? plain.apply(mapper, left, right)
          : real(rough);
    }

    private static JsonNode real(JsonNode number) {
      return DoubleNode.valueOf(number.asDouble());
    }

    @Override
    public String image() {
      return plain.image();
    }
  }
}
