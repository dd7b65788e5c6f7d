package quire.io.json.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.function.Consumer;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.jcodings.exception.JCodingsException;
import org.joni.exception.JOniException;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.function.text.Spans;

/** A filter of jq, which any number of threads may apply. It sees nothing but its input. */
public final class Jq {
  private final String filter;
  private final Expression expression;
  private final Scope scope = Scope.newChildScope(JqBuiltins.SCOPE);

  /** Why a filter failed on a value. Whoever knows the value's row reports that. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(@Nullable String reason, @Nullable Throwable cause) {
      super(reason, cause);
    }
  }

  public Jq(String filter) {
    this(filter, Map.of());
  }

  /** Compiles a filter in which some variables stand for strings. */
  public Jq(String filter, Map<String, String> variables) {
    this.filter = filter;
    variables.forEach((name, text) -> scope.setValue(name, new TextNode(text)));
    JqCompiler compiler = new JqCompiler(filter.isBlank() ? "." : filter);
    expression = compiler.compile();
    compiler.requireKnown(JqBuiltins.SCOPE.getLocalFunctions().keySet());
  }

  /** Hands over each output for a value, as soon as it is made. */
  void apply(JsonNode value, Consumer<JsonNode> outputs) {
    try {
      expression.apply(Scope.newChildScope(scope), value, outputs::accept);
    } catch (JsonQueryException e) {
      throw new Failure(e.getOriginalMessage(), e);
    } catch (StackOverflowError e) {
      throw new Failure("it recurses too deep", e);
    } catch (JOniException | JCodingsException e) {
      throw new Failure("a regular expression is malformed: " + e.getMessage(), e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
      throw new Failure("a value is out of range: " + e.getMessage(), e);
    }
  }

  /** Returns the error for a failure at some place, such as {@code row 7}. */
  QuireException error(String place, Failure failure) {
    return new QuireException(
        "The filter %s fails on %s: %s".formatted(Spans.show(filter), place, failure.getMessage()),
        failure.getCause());
  }
}
