package quire.core.internal.plan;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.WrittenFields;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.function.scalar.TextKernels;
import quire.core.internal.plan.Expression.Literal;

/**
 * Gives a call that wants text the cells as they were written, where a reader has made numbers or
 * dates of them. So a program that parses {@code $1,205.00} by hand works as well as one that adds
 * it up.
 */
final class AsWritten {
  private static final Set<String> TAKE_TEXT =
      TextKernels.all().stream().map(ScalarFunction::name).collect(Collectors.toUnmodifiableSet());
  private static final Set<String> COMPARE =
      Set.of("eq", "ne", "lt", "le", "gt", "ge", "notDistinct");
  private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private AsWritten() {}

  /** Returns the operands of a call, with their text in place of such columns if it wants text. */
  static List<Output> operands(String function, List<Output> operands, List<?> options) {
    if (operands.stream().noneMatch(AsWritten::hasText)
        || !wantsText(function, operands, options)) {
      return operands;
    }
    boolean withDay = COMPARE.contains(function) && operands.stream().anyMatch(AsWritten::isIsoDay);
    return operands.stream()
        .map(operand -> hasText(operand) ? operand.with(text(operand, withDay)) : operand)
        .toList();
  }

  private static boolean hasText(Output operand) {
    return WrittenFields.isMarked(operand.field());
  }

  private static boolean wantsText(String function, List<Output> operands, List<?> options) {
    boolean besideText =
        operands.stream().anyMatch(operand -> operand.field().type().equals(DataType.STRING));
    return switch (function) {
      case "concat" -> true;
      case "coalesce", "when" -> besideText;
      case "in" -> ((Collection<?>) options.get(0)).stream().anyMatch(String.class::isInstance);
      case "map" -> options.get(0) == String.class || options.get(0) == CharSequence.class;
      default -> TAKE_TEXT.contains(function) || (besideText && COMPARE.contains(function));
    };
  }

  private static boolean isIsoDay(Output operand) {
    return operand.value() instanceof Literal literal
        && literal.constant().value() instanceof String text
        && ISO_DAY.matcher(text).matches();
  }

  /**
   * Beside an ISO day, dates are spelled that way too: the order of other spellings is nonsense.
   */
  private static Expression text(Output column, boolean withDay) {
    Expression written = Call.of("written", List.of(column), List.of());
    TypeKind kind = TypeKind.of(column.field().type());
    return withDay && (kind == TypeKind.DATE || kind == TypeKind.DATETIME)
        ? Call.of("coalesce", Call.of("cast", List.of(column), List.of(DataType.STRING)), written)
        : written;
  }
}
