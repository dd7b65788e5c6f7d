package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Types;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.function.nested.ListKernel;
import quire.core.internal.function.nested.NestedKernels;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.vector.BatchVector;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.ListBatch;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * An expression to compute for each element of a list. It reads the column 0, the element; 1, its
 * position; and from 2 on the call's other operands, which have one value for the whole list.
 */
public record Lambda(Expression body) {
  static List<ScalarFunction> all() {
    return List.of(
        ScalarFunction.lenient("listMap", a -> a.<Lambda>option(0).apply(a, false)),
        ScalarFunction.lenient("listFilter", a -> a.<Lambda>option(0).apply(a, true)));
  }

  /**
   * Returns a call of {@code listMap} or {@code listFilter}.
   *
   * @param parameters the columns that stand in the body for the element and, if given, its
   *     position
   */
  public static Expression call(
      String function, Output list, List<Ref> parameters, Expression body) {
    List<Output> operands = new ArrayList<>(List.of(list));
    Expression closed =
        new Rewriter(
                part -> {
                  if (part instanceof Ref column && parameters.contains(column)) {
                    return parameter(parameters.indexOf(column), part);
                  }
                  if (Expressions.parts(List.of(part)).stream().anyMatch(parameters::contains)) {
                    if (isOfManyRows(part)) {
                      throw new QuireException(
                          "An aggregate or a window cannot read the elements of a list; explode it first");
                    }
                    return null;
                  }
                  if (!isOperand(part)) {
                    return null;
                  }
                  operands.add(Output.of("value", part));
                  return parameter(operands.size(), part);
                },
                part -> part)
            .apply(body);
    return Call.of(function, operands, List.of(new Lambda(closed)));
  }

  private static boolean isOfManyRows(Expression part) {
    return part instanceof Over
        || (part instanceof Call call && !(call.function() instanceof ScalarFunction));
  }

  /** What may fail stays in the body, where a condition may guard it, unless it needs the row. */
  private static boolean isOperand(Expression part) {
    return !(part instanceof Literal)
        && (!part.mayFail()
            || part.inputs().isEmpty()
            || isOfManyRows(part)
            || Call.as("written", part) != null);
  }

  private static Ref parameter(int number, Expression value) {
    return new Ref(Integer.toString(number), value.type(), 1, false);
  }

  private Vector apply(Arguments arguments, boolean filter) {
    Named list = NestedKernels.list(arguments.first());
    DataType element = list.type().element();
    Set<String> read = Expressions.columns(body);
    if (!filter && Set.of("0").containsAll(read)) {
      return Nesting.mapElements(
          list.vector(), each -> new View(new Evaluator(name -> each, Extent.of(0)).vector(body)));
    }
    if (filter) {
      Types.require(Field.of("condition", body.type()), body.type().equals(DataType.BOOL), "BOOL");
    }
    DataType type = filter ? list.type() : DataType.list(body.type());
    List<Vector> others = arguments.columns().stream().skip(1).map(Named::vector).toList();
    Function<Vector, Vector> kernel =
        leaf ->
            new Vector(
                type, Stream.concat(Stream.of(leaf), others.stream()).toArray(Vector[]::new)) {
              @Override
              protected Batch fill(Scan scan, Batch out) {
                ListBatch in = ListBatch.read(scan, leaf);
                out.addNulls(in.lists);
                Function<String, Vector> columns =
                    name ->
                        name.equals("0")
                            ? new BatchVector(element, in.values)
                            : column(Integer.parseInt(name), in, scan, others);
                Batch results =
                    BatchVector.readAll(
                        new Evaluator(columns, Extent.of(0)).vector(body), in.values.size);
                if (!filter) {
                  return NestedBatches.list(type, in.offsets, results, out);
                }
                ListKernel.write(
                    type,
                    in,
                    (i, kept) -> {
                      for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
                        if (results.isTrue(at)) {
                          kept.add(at);
                        }
                      }
                    },
                    out);
                return out;
              }

              @Override
              public boolean mayFail() {
                return body.mayFail() || super.mayFail();
              }
            };
    return others.isEmpty() ? list.vector().push(kernel::apply) : kernel.apply(list.vector());
  }

  /** Returns for each element its position, or the value of an operand in its list's row. */
  private static Vector column(int number, ListBatch in, Scan scan, List<Vector> others) {
    Batch numbers = new Batch().reset(in.values.size);
    for (int i = 0; i < scan.count(); i++) {
      for (int at = in.offsets[i]; at < in.offsets[i + 1]; at++) {
        numbers.values[at] = number == 1 ? at - in.offsets[i] : i;
      }
    }
    Vector index = new BatchVector(DataType.LONG, numbers);
    if (number == 1) {
      return index;
    }
    Vector operand = others.get(number - 2);
    return Gather.of(
        operand.type().isList()
            ? ListBatch.read(scan, operand).asVector(operand.type())
            : new BatchVector(operand.type(), scan.read(operand)),
        index);
  }
}
