package quire.core.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Expression.Literal;

/**
 * A bound that the left row of a join sets on the right one. The two values have one type, or both
 * are integers.
 *
 * @param below whether the right value must be below the left one, and not above it
 * @param strict whether equal values fail
 * @param exact whether this is all that the condition says. If not, it only follows from it.
 */
public record Inequality(
    Expression left,
    Expression right,
    boolean below,
    boolean strict,
    Expression condition,
    boolean exact) {
  private static final Map<String, Boolean> FIRST_IS_LESS =
      Map.of("lt", true, "le", true, "gt", false, "ge", false);
  private static final int MOST_WEIGHED = 16;
  private static final Expression ZERO = Literal.of(DataType.INT, 0);

  /** Returns the one or two bounds among some conditions that leave the fewest pairs, or none. */
  public static List<Inequality> of(JoinNode join, List<Expression> conditions) {
    List<Inequality> all =
        conditions.stream()
            // With keys, a user's code is not shown the rows that have no partner.
            .filter(condition -> join.leftKeys().isEmpty() || !isOpaque(condition))
            .flatMap(
                condition ->
                    new Finder(join.left().heading(), join.right().heading(), condition)
                        .find().stream())
            .limit(MOST_WEIGHED)
            .toList();
    List<Inequality> best = all.subList(0, Math.min(1, all.size()));
    int most = -1;
    for (int i = 0; i < all.size(); i++) {
      for (Inequality second : all.subList(i + 1, all.size())) {
        int score = all.get(i).encloses(second);
        if (score > most) {
          most = score;
          best = List.of(all.get(i), second);
        }
      }
    }
    return best;
  }

  /** Returns whether a condition gives a join of two sides a bound. */
  public static boolean isOne(Expression condition, Heading left, Heading right) {
    return !new Finder(left, right, condition).find().isEmpty();
  }

  /** Returns how much two bounds look like the two ends of one range. */
  private int encloses(Inequality other) {
    if (below == other.below) {
      return 0;
    }
    return 1
        + (left.type().equals(other.left.type()) ? 1 : 0)
        + (overlap(left, other.left) || overlap(right, other.right) ? 2 : 0);
  }

  private static boolean overlap(Expression a, Expression b) {
    return Expressions.columns(a).stream().anyMatch(Expressions.columns(b)::contains);
  }

  private static boolean isOpaque(Expression condition) {
    return Expressions.parts(List.of(condition)).stream()
        .anyMatch(
            part ->
                part instanceof Call call
                    && call.function() instanceof ScalarFunction scalar
                    && scalar.opaque());
  }

  /** Finds the bounds in one condition. */
  private record Finder(Heading left, Heading right, Expression condition) {
    List<Inequality> find() {
      if (!(condition instanceof Call call) || !FIRST_IS_LESS.containsKey(call.name())) {
        return List.of();
      }
      int first = requireNonNull(FIRST_IS_LESS.get(call.name())) ? 0 : 1;
      Expression low = call.inputs().get(first);
      Expression high = call.inputs().get(1 - first);
      if (areApart(low, high)) {
        DataType type = KeyTypes.of(low.type(), high.type()).orElse(DataType.DOUBLE);
        boolean exact =
            !type.isFloating()
                || ((low.type().isFloating() || high.type().isFloating())
                    && !KeyTypes.loses(low.type(), type)
                    && !KeyTypes.loses(high.type(), type));
        boolean strict = exact && call.name().endsWith("t");
        return List.of(
            ordered(KeyTypes.bound(low, type), KeyTypes.bound(high, type), strict, exact));
      }
      List<Inequality> found = new ArrayList<>();
      boolean both = Call.as("abs", plain(low)) != null;
      List<Expression> small = difference(both ? plain(low).inputs().get(0) : low);
      if (!small.isEmpty()) {
        // A NaN is above every number, so only a NaN can be above it.
        boolean dropsNaN =
            !high.type().isFloating()
                || (high instanceof Literal limit
                    && limit.constant().value() instanceof Number number
                    && !Double.isNaN(number.doubleValue()));
        band(small.get(0), small.get(1), high, 1, dropsNaN).ifPresent(found::add);
        if (both) {
          band(small.get(1), small.get(0), high, 1, dropsNaN).ifPresent(found::add);
        }
      }
      List<Expression> large = difference(high);
      if (!large.isEmpty()) {
        band(large.get(1), large.get(0), low, -1, false).ifPresent(found::add);
      }
      return found;
    }

    /** Returns the operands of a difference between the two sides, or none. */
    private List<Expression> difference(Expression value) {
      Call minus = Call.as("minus", plain(value));
      return minus != null
              && minus.inputs().stream().allMatch(input -> input.type().isNumeric())
              && areApart(minus.inputs().get(0), minus.inputs().get(1))
          ? minus.inputs()
          : List.of();
    }

    /** Looks through a cast of a number to a DOUBLE, which the margin of a band allows for. */
    private static Expression plain(Expression value) {
      return Call.as("convert", value) != null && value.type().equals(DataType.DOUBLE)
          ? value.inputs().get(0)
          : value;
    }

    /** Returns a bound that holds wherever {@code a - b <= sign * limit}. */
    private Optional<Inequality> band(
        Expression a, Expression b, Expression limit, int sign, boolean dropsNaN) {
      boolean withA = side(a).covers(limit);
      if (!limit.type().isNumeric() || (!withA && !side(b).covers(limit))) {
        return Optional.empty();
      }
      return Optional.of(
          ordered(
              loosely(a, withA ? limit : ZERO, -sign, -1, dropsNaN),
              loosely(b, withA ? ZERO : limit, sign, 1, dropsNaN),
              false,
              false));
    }

    private static Expression loosely(Expression value, Expression offset, Object... options) {
      return Call.of(
          "loosely", List.of(Output.of("", value), Output.of("", offset)), List.of(options));
    }

    private Inequality ordered(Expression low, Expression high, boolean strict, boolean exact) {
      return left.covers(high)
          ? new Inequality(high, low, true, strict, condition, exact)
          : new Inequality(low, high, false, strict, condition, exact);
    }

    private Heading side(Expression value) {
      return left.covers(value) ? left : right;
    }

    private boolean areApart(Expression a, Expression b) {
      return side(a).covers(a) && side(b).covers(b) && !side(a).covers(b) && !side(b).covers(a);
    }
  }
}
