package quire.sql.internal.bind;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;

/**
 * Finds the type that lists or structs have in common. In a literal such as {@code []} or {@code
 * {a: NULL}}, a part with no value is an INT only for want of a type, and takes that of the others.
 */
final class NestedTypes {
  // It stands for a part with no type yet.
  private static final DataType OPEN = DataType.struct(Schema.of(Field.of("\0", DataType.INT)));

  private NestedTypes() {}

  static DataType common(List<Expression> values) {
    return close(
        values.stream()
            .map(
                value ->
                    value instanceof Literal literal
                        ? open(value.type(), Collections.singletonList(literal.constant().value()))
                        : value.type())
            .reduce(OPEN, NestedTypes::meet));
  }

  private static DataType open(DataType type, List<?> values) {
    List<?> present = values.stream().filter(Objects::nonNull).toList();
    if (type.isList()) {
      return DataType.list(
          open(
              type.element(),
              present.stream().flatMap(list -> ((List<?>) list).stream()).toList()));
    }
    if (type.isStruct()) {
      return withFields(
          type,
          field ->
              open(
                  field.type(),
                  present.stream().map(struct -> ((Map<?, ?>) struct).get(field.name())).toList()));
    }
    return present.isEmpty() && type.equals(DataType.INT) ? OPEN : type;
  }

  static DataType meet(DataType a, DataType b) {
    if (a.equals(OPEN) || b.equals(OPEN)) {
      return a.equals(OPEN) ? b : a;
    }
    return a.isNested() && TypeKind.of(a) == TypeKind.of(b)
        ? Types.merge(a, b, (x, y) -> Optional.of(meet(x, y))).orElseThrow()
        : Ops.common(a, b);
  }

  private static DataType close(DataType type) {
    if (!type.isNested() || type.equals(OPEN)) {
      return type.isNested() ? DataType.INT : type;
    }
    return type.isList()
        ? DataType.list(close(type.element()))
        : withFields(type, field -> close(field.type()));
  }

  private static DataType withFields(DataType struct, Function<Field, DataType> type) {
    return DataType.struct(
        Schema.of(
            struct.fields().stream().map(field -> field.withType(type.apply(field))).toList()));
  }
}
