package quire.dsl;

import java.util.function.DoubleUnaryOperator;
import javax.measure.Quantity;
import javax.measure.Unit;
import javax.measure.UnitConverter;
import quire.core.QuireException;

/** Converts units through JSR 385. It needs the optional dependency {@code tech.units:indriya}. */
public final class Measures {
  private Measures() {}

  /** Returns numbers in another unit, as a DOUBLE whose metadata has that under {@code unit}. */
  public static <Q extends Quantity<Q>> Expr convert(Expr values, Unit<Q> from, Unit<Q> to) {
    if (!from.isCompatible(to)) {
      throw new QuireException(
          "Cannot convert " + from + " to " + to + ", which measures something else");
    }
    UnitConverter converter = from.getConverterTo(to);
    double factor = converter.convert(1.0);
    // A converter works in arbitrary precision, which is slow and has no infinity.
    DoubleUnaryOperator function =
        converter.isLinear() ? x -> x * factor : x -> Double.isFinite(x) ? converter.convert(x) : x;
    // Two units may print alike, so the text of the expression also says what this one does.
    Expr converted =
        values.mapReal(
            "convert", function, from.toString(), to.toString(), factor, converter.convert(2.0));
    return converted.withMetadata("unit", to.toString());
  }
}
