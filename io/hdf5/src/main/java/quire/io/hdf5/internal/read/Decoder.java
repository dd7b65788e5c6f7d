package quire.io.hdf5.internal.read;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.io.hdf5.internal.file.CellRange;

/**
 * Turns the values of one HDF5 type into slots.
 *
 * @param load copies some stored values into a batch
 * @param finish turns a batch of loaded values into the slots of {@code type}
 * @param labels the dictionary of an enum
 */
record Decoder(
    DataType type,
    BiConsumer<CellRange, Batch> load,
    Consumer<Batch> finish,
    @Nullable Dictionary labels) {
  static Decoder of(DataType type, BiConsumer<CellRange, Batch> load) {
    return new Decoder(type, load, batch -> {}, null);
  }

  /** Returns the decoder that does this one's work and then some more. */
  Decoder then(DataType result, Consumer<Batch> more) {
    return new Decoder(result, load, finish.andThen(more), null);
  }

  /** Returns the decoder that changes each slot of this one. Slower than a loop of its own. */
  Decoder map(DataType result, LongUnaryOperator change) {
    return then(
        result,
        batch -> {
          for (int i = 0; i < batch.size; i++) {
            batch.values[i] = change.applyAsLong(batch.values[i]);
          }
        });
  }
}
