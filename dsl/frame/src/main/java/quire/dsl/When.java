package quire.dsl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.dsl.internal.Term;

/**
 * A condition that awaits its value. {@link Quire#when} starts a chain of them.
 *
 * <pre>{@code
 * when(col("qty").gt(9)).then("many").when(col("qty").gt(0)).then("few").otherwise("none")
 *     .as("size")
 * }</pre>
 *
 * <p>Without {@code as}, this one would be named {@code qty}, and {@code with} would put it in the
 * place of that column.
 */
public final class When {
  // Conditions and values in turn, the last first, which is a condition.
  private final io.vavr.collection.List<Expr> parts;

  When(io.vavr.collection.List<Expr> parts) {
    this.parts = parts;
  }

  /** Gives the value, an expression, a literal or null, where this is the first true condition. */
  public Then then(@Nullable Object value) {
    return new Then(parts.prepend(Expr.of(value)));
  }

  /** Conditions with their values, which await another condition or {@link #otherwise}. */
  public static final class Then {
    private final io.vavr.collection.List<Expr> parts;

    private Then(io.vavr.collection.List<Expr> parts) {
      this.parts = parts;
    }

    /** Adds a condition for the rows where no earlier one is true. */
    public When when(Expr condition) {
      return new When(parts.prepend(Expr.of(condition)));
    }

    /**
     * Gives the value where no condition is true. A value may fail in the rows that do not take it.
     */
    public Expr otherwise(@Nullable Object value) {
      List<Expr> all = parts.prepend(Expr.of(value)).reverse().toJavaList();
      return Expr.call(Term.of("when", Expr.terms(all).toArray()), "when", all);
    }
  }
}
