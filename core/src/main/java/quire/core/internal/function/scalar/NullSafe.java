package quire.core.internal.function.scalar;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/** A key of a join in which null matches null. */
public final class NullSafe extends View {
  NullSafe(Vector key) {
    super(key);
  }

  /** Returns whether two values are equal or both null. It is never null. */
  static Vector notDistinct(Named a, Named b) {
    return Choice.coalesce(
        Comparison.EQ.of(a, b),
        Logic.and(Logic.isNull(a.vector(), true), Logic.isNull(b.vector(), true)));
  }

  /** Returns two keys, never null, that are both equal where a key is equal or null alike. */
  public static List<Vector> split(Vector key) {
    Batch zero = new Batch().reset(1);
    if (Slots.isText(key.type())) {
      zero.setText(0, key.type().isNumeric() ? Slots.wideBytes(BigInteger.ZERO) : new byte[0]);
    }
    return List.of(
        Logic.isNull(key, true),
        Choice.coalesce(
            key,
            new Constant(
                key.type(),
                key.type().isList()
                    ? List.of()
                    : key.type().isStruct() ? Map.of() : Values.get(key.type(), zero, 0))));
  }
}
