package quire.core.internal.function.scalar;

import java.util.function.BiFunction;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.StructVector;
import quire.core.internal.vector.Vector;

/** Converts lists and structs part by part. Fields go by name, and one that is new is null. */
public final class NestedCasts {
  private NestedCasts() {}

  /**
   * Converts a list to a list, or a struct to a struct.
   *
   * @param parts converts an element or a field
   */
  public static Vector convert(
      Named column, DataType to, BiFunction<Named, DataType, Vector> parts) {
    DataType from = column.type();
    if (TypeKind.of(from) != TypeKind.of(to)
        || (to.isStruct() && !from.fields().names().stream().allMatch(to.fields()::contains))) {
      throw Conversions.refusal(
          column,
          to,
          TypeKind.of(from) == TypeKind.of(to) ? ", which lacks some of its fields" : "");
    }
    Vector source = column.vector();
    Vector converted =
        to.isList()
            ? Nesting.mapElements(source, each -> parts.apply(column.with(each), to.element()))
            : StructVector.of(
                to,
                Nesting.presence(source),
                to.fields().fields().stream().map(field -> field(column, field, parts)).toList());
    return source instanceof Constant
        ? new Constant(to, Values.get(to, new Scan().seek(0, 1).read(converted), 0))
        : converted;
  }

  private static Vector field(Named struct, Field to, BiFunction<Named, DataType, Vector> parts) {
    Schema fields = struct.type().fields();
    return fields.contains(to.name())
        ? parts.apply(
            Named.of(
                struct.name() + "." + to.name(),
                Nesting.field(struct.vector(), fields.indexOf(to.name()))),
            to.type())
        : new Constant(to.type(), null);
  }
}
