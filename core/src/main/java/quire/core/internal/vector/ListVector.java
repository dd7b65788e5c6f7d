package quire.core.internal.vector;

import java.util.function.LongBinaryOperator;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Zone;

/**
 * Lists as stretches of one vector of elements, which has rows of its own and may be nested too. A
 * length is read without the elements. A format whose file comes in parts makes one of these for
 * each part, of lazy vectors, and joins them with {@link Concat} like any other column.
 */
public final class ListVector extends Vector {
  final Vector starts;
  final Vector lengths;
  final Vector elements;
  // Whether each list starts where the one before it ends, and the first at 0.
  private final boolean dense;

  private ListVector(Vector starts, Vector lengths, Vector elements, boolean dense) {
    super(DataType.list(elements.type()), starts, lengths, elements);
    this.starts = starts;
    this.lengths =
        lengths.type().equals(DataType.LONG)
            ? lengths
            : Kernel.ofLongs(DataType.LONG, lengths, length -> length);
    this.elements = elements;
    this.dense = dense;
  }

  /**
   * Returns lists that lie anywhere among the elements. The caller checks that they lie inside.
   *
   * @param starts integers: the row of each list's first element, or anything if it has none
   * @param lengths integers, and null where the list is null
   */
  public static ListVector of(Vector starts, Vector lengths, Vector elements) {
    return new ListVector(starts, lengths, elements, false);
  }

  /**
   * As {@link #of}, for lists that follow one another from the first element: the quickest kind.
   */
  public static ListVector dense(Vector starts, Vector lengths, Vector elements) {
    return new ListVector(starts, lengths, elements, true);
  }

  /** Returns {@link #dense} lists, whose starts are added up when they are first needed. */
  public static ListVector ofLengths(Vector lengths, Extent rows, Vector elements) {
    return dense(
        new Deferred(DataType.LONG, () -> Nesting.stretches(lengths, rows.size()).starts()),
        lengths,
        elements);
  }

  /** Returns the same stretches of other elements. */
  ListVector with(Vector others) {
    return new ListVector(starts, lengths, others, dense);
  }

  /** Returns the lists at the rows that an index names. */
  public ListVector at(Vector index) {
    return of(Gather.of(starts, index), Gather.of(lengths, index), elements);
  }

  /** Returns the element at a position, which counts from the end if negative, or else null. */
  public Vector get(Vector position) {
    Kernel.Loop locate =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long length = in[1].values[i];
            long at = in[2].values[i] + (in[2].values[i] < 0 ? length : 0);
            out.values[i] = in[0].values[i] + at;
            if (at < 0 || at >= length) {
              out.setNull(i);
            }
          }
        };
    return Gather.of(
        elements,
        new Kernel(DataType.LONG, locate, starts, lengths, position) {
          @Override
          public Zone summary() {
            return Zone.UNKNOWN;
          }
        });
  }

  /** Returns as much as there is between two positions, which count from the end if negative. */
  public ListVector slice(Vector from, Vector to) {
    Vector first = clamp(from);

    return of(
        combine(starts, first, Long::sum),
        combine(clamp(to), first, (end, begin) -> Math.max(0, end - begin)),
        elements);
  }

  private Vector clamp(Vector position) {
    return combine(
        position,
        lengths,
        (at, length) -> at < 0 ? Math.max(0, at + length) : Math.min(at, length));
  }

  private static Vector combine(Vector a, Vector b, LongBinaryOperator operator) {
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = operator.applyAsLong(in[0].values[i], in[1].values[i]);
          }
        };
    return new Kernel(DataType.LONG, loop, a, b);
  }

  /** Returns the elements of the first lists, one list after another. */
  Vector flatten(int rows) {
    if (dense) {
      return elements;
    }
    Stretches laid = Nesting.stretches(lengths, rows);
    Vector shifts = combine(starts, laid.starts(), (start, place) -> start - place);
    Kernel.Loop add =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = in[0].values[i] + in[1].values[i];
          }
        };
    return Gather.of(
        elements,
        new Kernel(
            DataType.LONG,
            add,
            Sequence.ROWS,
            Gather.of(Materializer.vector(shifts, rows), laid.owners())));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    ListBatch parts = ListBatch.read(scan, this);
    out.addNulls(parts.lists);
    return NestedBatches.list(type(), parts.offsets, parts.values, out);
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(lengths.summary().nulls());
  }

  @Override
  public boolean isAtHand() {
    return lengths.isAtHand() && elements.isAtHand();
  }
}
