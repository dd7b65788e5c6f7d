package quire.core.internal.function.scalar;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Brings columns to one type, so that they can be compared or can stand in for each other. */
public final class Operands {
  private Operands() {}

  /**
   * Returns the columns in one type that holds all their values. A literal takes the type of the
   * columns where it can, and other numbers beside a floating one become DOUBLE.
   *
   * @param action what is being done with them, for the message if there is no such type
   */
  public static List<Vector> unify(String action, List<Named> columns) {
    List<Named> literalsLast =
        columns.stream()
            .sorted(Comparator.comparing(Operands::isLiteral).thenComparing(Operands::isNull))
            .toList();
    Named first = literalsLast.get(0);
    DataType common = first.type();
    for (Named next : literalsLast) {
      if (literalAs(next, common).isEmpty()) {
        DataType type = next.type();
        common = meet(common, type).orElseThrow(() -> mismatch(action, first, next));
      }
    }
    DataType type = common;
    return columns.stream()
        .map(column -> literalAs(column, type).orElseGet(() -> convert(column, type)))
        .toList();
  }

  private static Optional<DataType> meet(DataType a, DataType b) {
    if (a.isNested()) {
      return Types.merge(a, b, Operands::meet);
    }
    boolean real = a.isNumeric() && b.isNumeric() && (a.isFloating() || b.isFloating());
    return Types.widen(a, b).or(() -> Optional.of(DataType.DOUBLE).filter(any -> real));
  }

  /** Returns a column in the type that {@link #unify} has found. */
  public static Vector convert(Named column, DataType type) {
    if (type.isNested() && !type.equals(column.type())) {
      return NestedCasts.convert(column, type, Operands::convert);
    }
    return type.equals(DataType.DOUBLE)
        ? Casts.toDouble(column.vector())
        : Casts.exact(column, type);
  }

  /** Returns a literal in another type, if that can hold what the user wrote. */
  public static Optional<Vector> literalAs(Named literal, DataType type) {
    if (!(literal.vector() instanceof Constant constant)) {
      return Optional.empty();
    }
    Object value = constant.value();
    if (value instanceof Double real && Double.isFinite(real)) {
      // Whoever writes 0.1 beside a FLOAT or a DECIMAL means that type's 0.1.
      if (TypeKind.of(type) == TypeKind.DECIMAL) {
        value = new BigDecimal(Texts.ofDouble(real));
      } else if (type.equals(DataType.FLOAT)
          && Double.parseDouble(Texts.ofFloat(real.floatValue())) == real) {
        value = real.floatValue();
      }
    } else if (value instanceof LocalDate date && TypeKind.of(type) == TypeKind.DATETIME) {
      value = date.atStartOfDay();
    }
    return Values.trySet(type, new Batch().reset(1), 0, value)
        ? Optional.of(new Constant(type, value))
        : Optional.empty();
  }

  /** Returns the error for two columns whose types do not go together. */
  public static QuireException mismatch(String action, Named a, Named b) {
    return new QuireException(
        "Cannot " + action + " " + describe(a) + " with " + describe(b) + "; cast one of them");
  }

  private static String describe(Named column) {
    return column.vector() instanceof Constant constant
        ? "the " + column.type() + " value '" + Texts.of(constant.value()) + "'"
        : "the " + column.type() + " column '" + column.name() + "'";
  }

  private static boolean isLiteral(Named column) {
    return column.vector() instanceof Constant;
  }

  private static boolean isNull(Named column) {
    return column.vector() instanceof Constant constant && constant.value() == null;
  }
}
