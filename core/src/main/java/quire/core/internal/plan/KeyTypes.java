package quire.core.internal.plan;

import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.operator.combine.Widening;

/** The type in which a join matches a value of one side with a value of the other. */
final class KeyTypes {
  private KeyTypes() {}

  /** Returns that type, for any two that can be compared but decimals of over 38 digits in all. */
  static Optional<DataType> of(DataType a, DataType b) {
    if (a.isNumeric() && b.isNumeric() && a.isFloating() != b.isFloating()) {
      return Optional.of(DataType.DOUBLE);
    }
    if (a.equals(DataType.DATE) && TypeKind.of(b) == TypeKind.DATETIME) {
      return Optional.of(b);
    }
    return b.equals(DataType.DATE) && TypeKind.of(a) == TypeKind.DATETIME
        ? Optional.of(a)
        : Widening.of(a, b);
  }

  /** Returns whether some value of a type has no equal in the type that it is matched in. */
  static boolean loses(DataType from, DataType to) {
    return from.isTemporal() ? !from.equals(to) : from.equals(DataType.LONG) && to.isFloating();
  }

  /** Returns a value as a key, which is null where the type has no equal of it. */
  static Expression key(Expression value, DataType type) {
    return loses(value.type(), type)
        ? Call.of("exactOrNull", List.of(Output.of("key", value)), List.of(type))
        : bound(value, type);
  }

  /** Returns a value in a type, in the same order. Only a LONG may tie with others there. */
  static Expression bound(Expression value, DataType type) {
    // Integers of all sizes have the same slots.
    if (type.isInteger()) {
      return value;
    }
    return type.isFloating() && Types.widen(value.type(), type).isEmpty()
        ? Call.of("nearest", value)
        : Verbs.widen(Output.of("key", value), type);
  }
}
