package quire.io.hdf5.internal.read;

import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * A column as a file holds it. Text is not yet known to be UTF-8.
 *
 * @param unsigned whether it is a uint64, whose slots are negative from 2^63 on
 * @param from gives the vector that starts at a row, so that a range can be read of a dataset with
 *     more rows than a cursor has
 */
public record Strand(Field field, boolean unsigned, LongFunction<Vector> from) {
  /** Returns the strand of a vector that has all the rows. */
  public static Strand of(Field field, Vector vector) {
    return new Strand(
        field,
        false,
        first -> first == 0 ? vector : Gather.of(vector, new Sequence(Extent.of((int) first))));
  }

  public DataType type() {
    return field.type();
  }

  public Strand named(String name) {
    return new Strand(field.withName(name), unsigned, from);
  }

  /** Returns the strand that a loop computes from this one. The loop may add nulls. */
  public Strand map(DataType type, BiConsumer<Batch, Batch> loop) {
    return new Strand(
        field.withType(type),
        false,
        first ->
            new Kernel(type, (in, out) -> loop.accept(in[0], out), from.apply(first)) {
              @Override
              public Zone summary() {
                return Zone.UNKNOWN;
              }
            });
  }
}
