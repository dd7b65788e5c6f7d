package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.internal.vector.Vector;

/**
 * Something to accumulate, over the rows where no input is null.
 *
 * @param kind tells apart statistics of the same inputs, so that equal ones are computed once
 * @param bytes the heap that a group takes
 * @param width the results that a group gives
 * @param form gives an input in the form that the accumulator takes it in
 * @param create makes an accumulator for a number of groups
 */
record Statistic(
    String kind,
    DataType type,
    int bytes,
    int width,
    List<Vector> inputs,
    UnaryOperator<Vector> form,
    IntFunction<Accumulator> create) {
  Statistic(
      String kind, DataType type, int bytes, IntFunction<Accumulator> create, Vector... inputs) {
    this(kind, type, bytes, 1, List.of(inputs), input -> input, create);
  }
}
