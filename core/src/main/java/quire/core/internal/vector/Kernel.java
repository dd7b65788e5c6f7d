package quire.core.internal.vector;

import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;

/** A vector computed row by row from others, and null wherever one of them is. */
public class Kernel extends Vector {
  /** Fills the slots of {@code out}, whose nulls are already set, from batches of the same size. */
  @FunctionalInterface
  public interface Loop {
    void run(Batch[] in, Batch out);
  }

  private final Vector[] inputs;
  private final Loop loop;
  private final Once<Zone> summary;

  public Kernel(DataType type, Loop loop, Vector... inputs) {
    super(type, inputs);
    this.inputs = inputs.clone();
    this.loop = loop;
    summary =
        new Once<>(
            () ->
                Zone.UNKNOWN.withNulls(
                    Stream.of(this.inputs).anyMatch(input -> input.summary().nulls())));
  }

  /** Returns this as a kernel whose loop may throw. */
  public Kernel failing() {
    return new Kernel(type(), loop, inputs) {
      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }

  /** Returns this as a kernel whose loop may throw, if that is so. */
  public Kernel failingIf(boolean mayThrow) {
    return mayThrow ? failing() : this;
  }

  /**
   * Applies a function to each slot that is not null. Simple, but slower than a loop of its own.
   */
  public static Kernel ofLongs(DataType type, Vector input, LongUnaryOperator function) {
    return new Kernel(
        type,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = out.isNull(i) ? 0 : function.applyAsLong(in[0].values[i]);
          }
        },
        input);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch[] in = new Batch[inputs.length];
    for (int i = 0; i < in.length; i++) {
      in[i] = scan.read(inputs[i]);
      out.addNulls(in[i]);
    }
    loop.run(in, out);
    return out;
  }

  /** Says that there are no nulls if the inputs have none, so a loop must not add any. */
  @Override
  public Zone summary() {
    return summary.get();
  }
}
