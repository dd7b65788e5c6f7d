package quire.core.internal.function.nested;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedWriter;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/** A function of a list's elements and of other operands, which is null where any of those is. */
public final class ListKernel extends Vector {
  /** Sets the slots of {@code out} that are not null yet. It may add nulls. */
  @FunctionalInterface
  public interface Loop {
    void run(ListBatch in, Batch[] others, Batch out);
  }

  /** Chooses among the elements of a batch of lists, for one list at a time. */
  @FunctionalInterface
  public interface Chooser {
    /** Adds the positions in {@link ListBatch#values} of what list {@code i} gives. */
    void choose(int i, IntArrayList positions);
  }

  private final Loop loop;
  private final boolean throwing;
  private final Vector list;
  private final Vector[] others;

  private ListKernel(DataType type, Loop loop, boolean throwing, Vector list, Vector[] others) {
    super(type, Stream.concat(Stream.of(list), Stream.of(others)).toArray(Vector[]::new));
    this.loop = loop;
    this.throwing = throwing;
    this.list = list;
    this.others = others;
  }

  /** Returns the vector that a loop computes, as near to the stored elements as it can be. */
  public static Vector of(
      DataType type, Loop loop, boolean throwing, Vector list, Vector... others) {
    return beneath(list, others, leaf -> new ListKernel(type, loop, throwing, leaf, others));
  }

  static Vector beneath(Vector list, Vector[] others, UnaryOperator<Vector> kernel) {
    return Stream.of(others).allMatch(other -> View.behind(other) instanceof Constant)
        ? list.push(kernel)
        : kernel.apply(list);
  }

  /** Returns the lists of the chosen elements. */
  static Vector choosing(
      BiFunction<ListBatch, Batch[], Chooser> prepare, Vector list, Vector... others) {
    return of(
        list.type(),
        (in, batches, out) -> write(list.type(), in, prepare.apply(in, batches), out),
        false,
        list,
        others);
  }

  /** Fills a batch with the lists of the chosen elements. */
  public static void write(DataType type, ListBatch in, Chooser chooser, Batch out) {
    DataType element = type.element();
    NestedWriter writer = new NestedWriter();
    IntArrayList positions = new IntArrayList();
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i)) {
        positions.clear();
        chooser.choose(i, positions);
        for (int k = 0; k < positions.size(); k++) {
          writer.add(element, in.values, positions.getInt(k));
        }
        writer.endList().finish(out, i);
      }
    }
  }

  /** Returns the element at the position that is picked for each list, or null for -1. */
  static Vector picking(
      BiFunction<ListBatch, Batch[], IntUnaryOperator> prepare, Vector list, Vector... others) {
    Loop loop =
        (in, batches, out) -> {
          IntUnaryOperator pick = prepare.apply(in, batches);
          out.dictionary = in.values.dictionary;
          for (int i = 0; i < out.size; i++) {
            int position = out.isNull(i) ? -1 : pick.applyAsInt(i);
            if (position < 0) {
              out.setNull(i);
            } else {
              out.copy(i, in.values, position);
            }
          }
        };
    return of(list.type().element(), loop, false, list, others);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    ListBatch in = ListBatch.read(scan, list);
    out.addNulls(in.lists);
    Batch[] batches = new Batch[others.length];
    for (int i = 0; i < batches.length; i++) {
      batches[i] = scan.read(others[i]);
      out.addNulls(batches[i]);
    }
    loop.run(in, batches, out);
    return out;
  }

  @Override
  public boolean mayFail() {
    return throwing || super.mayFail();
  }
}
