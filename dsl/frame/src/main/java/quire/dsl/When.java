package quire.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.function.scalar.Cases;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;
import quire.dsl.internal.Term;

/**
 * A condition that awaits its value. {@link Quire#when} starts a chain of them.
 *
 * <pre>{@code
 * when(col("qty").gt(9)).then("many").when(col("qty").gt(0)).then("few").otherwise("none")
 * }</pre>
 */
public final class When {
  // Conditions and values in turn, ending with a condition.
  private final List<Expr> parts;

  When(List<Expr> parts) {
    this.parts = parts;
  }

  /** Gives the value, an expression, a literal or null, where this is the first true condition. */
  public Then then(@Nullable Object value) {
    return new Then(plus(parts, value));
  }

  private static List<Expr> plus(List<Expr> parts, @Nullable Object next) {
    return Stream.concat(parts.stream(), Stream.of(Expr.of(next))).toList();
  }

  /** Conditions with their values, which await another condition or {@link #otherwise}. */
  public static final class Then {
    private final List<Expr> parts;

    private Then(List<Expr> parts) {
      this.parts = parts;
    }

    /** Adds a condition for the rows where no earlier one is true. */
    public When when(Expr condition) {
      return new When(plus(parts, condition));
    }

    /**
     * Gives the value where no condition is true. A value may fail in the rows that do not take it.
     */
    public Expr otherwise(@Nullable Object value) {
      List<Expr> all = plus(parts, value);
      return Expr.derive(
          Term.of("when", Expr.terms(all).toArray()),
          all,
          scope -> {
            List<Vector> conditions = new ArrayList<>();
            List<Named> values = new ArrayList<>();
            for (int i = 0; i < parts.size(); i += 2) {
              conditions.add(scope.bind(all.get(i)).requireBool().vector());
              values.add(scope.bind(all.get(i + 1)));
            }
            values.add(scope.bind(all.get(parts.size())));
            return Cases.of(conditions, values);
          });
    }
  }
}
