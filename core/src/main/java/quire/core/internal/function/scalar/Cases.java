package quire.core.internal.function.scalar;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Texts;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Chooses among several values, row by row. */
public final class Cases {
  // Up to this many conditions, choices in one another are quicker.
  private static final int MOST_NESTED = 16;

  private Cases() {}

  /**
   * Returns the value of the first condition that is true, or else the last value, which has none.
   */
  public static Vector of(List<Vector> conditions, List<Named> values) {
    List<Vector> sides = Operands.unify("mix", values);
    if (sides.get(0).type().equals(DataType.STRING)
        && sides.stream().allMatch(Constant.class::isInstance)) {
      List<Vector> numbers =
          IntStream.range(0, sides.size()).<Vector>mapToObj(Constant::of).toList();
      return labels(
          chain(conditions, numbers),
          sides.stream().map(side -> (String) ((Constant) side).value()).toList());
    }
    return chain(conditions, sides);
  }

  /** Returns the first value that is not null. */
  public static Vector coalesce(List<Named> values) {
    List<Vector> sides = Operands.unify("fill", values);
    return chain(
        sides.subList(0, sides.size() - 1).stream().map(side -> Logic.isNull(side, false)).toList(),
        sides);
  }

  /** Returns the nearest value within the bounds. A null bound is none, and NaN stays. */
  public static Vector clip(Named column, Named least, Named most) {
    List<Vector> all = Operands.unify("clip", List.of(column, least, most));
    Vector values = all.get(0);
    if (all.get(1) instanceof Constant low
        && all.get(2) instanceof Constant high
        && new Scan().seek(0, 1).read(Comparison.GT.of(low, high)).isTrue(0)) {
      throw new QuireException(
          "Cannot clip '"
              + column.name()
              + "' from "
              + Texts.of(low.value())
              + " to "
              + Texts.of(high.value())
              + ", which is less");
    }
    Vector above = Comparison.GT.of(values, all.get(2));
    if (values.type().isFloating()) {
      above = Logic.and(above, Maths.test(column, value -> !Double.isNaN(value)));
    }
    return chain(
        List.of(Comparison.LT.of(values, all.get(1)), above),
        List.of(all.get(1), all.get(2), values));
  }

  /** Returns the label that each number picks, as codes into one dictionary. */
  public static Vector labels(Vector numbers, List<? extends @Nullable String> labels) {
    Interner distinct = new Interner();
    Batch codes = new Batch().reset(labels.size());
    for (int i = 0; i < codes.size; i++) {
      Batch label = new Constant(DataType.STRING, labels.get(i)).batch();
      if (label.isNull(0)) {
        codes.setNull(i);
      } else {
        codes.values[i] = distinct.intern(label.dictionary, label.code(0));
      }
    }
    codes.dictionary = distinct.entries().share();
    return new Vector(DataType.STRING, numbers) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(numbers);
        out.dictionary = codes.dictionary;
        out.addNulls(in);
        for (int i = 0; i < out.size; i++) {
          if (!in.isNull(i)) {
            out.copy(i, codes, in.code(i));
          }
        }
        return out;
      }

      @Override
      public Dictionary dictionary() {
        return codes.dictionary;
      }
    };
  }

  private static Vector chain(List<Vector> conditions, List<Vector> sides) {
    if (conditions.size() > MOST_NESTED) {
      return Branches.pick(Branches.firstTrue(conditions), sides);
    }
    Vector result = sides.get(conditions.size());
    for (int i = conditions.size() - 1; i >= 0; i--) {
      result = new Choice(conditions.get(i), sides.get(i), result);
    }
    return result;
  }
}
