package quire.core.internal.plan;

import java.util.List;
import java.util.stream.Stream;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.aggregate.Aggregate;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.operator.window.WindowFunction;
import quire.core.internal.operator.window.WindowGroups;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * Makes a window or an aggregate see each group's rows in the order of some keys. The call that
 * does so has the keys after the function's own operands, and this as its option.
 */
public record InOrder(Call call, List<Boolean> descending) {
  static List<Definition> all() {
    return List.of(
        new WindowFunction("windowInOrder", (groups, a) -> of(a).window(groups, a), InOrder::fails),
        new AggregateFunction("aggregateInOrder", a -> of(a).aggregate(a), true, InOrder::fails));
  }

  /** Returns a call that follows an order, or the same one if no order can change it. */
  public static Call of(Call call, List<Output> keys, List<Boolean> descending) {
    if (keys.isEmpty()
        || (call.function() instanceof AggregateFunction function && !function.seesOrder())) {
      return call;
    }
    return (Call)
        Call.of(
            call.function() instanceof WindowFunction ? "windowInOrder" : "aggregateInOrder",
            Stream.concat(call.inputs().stream().map(input -> Output.of("", input)), keys.stream())
                .toList(),
            List.of(new InOrder(call, descending)));
  }

  private static InOrder of(Arguments arguments) {
    return arguments.option(0);
  }

  private static boolean fails(Arguments arguments) {
    return of(arguments).call.mayFail();
  }

  private static List<Vector> vectors(Arguments arguments) {
    return arguments.columns().stream().map(Named::vector).toList();
  }

  private List<Vector> operands(Arguments arguments) {
    return vectors(arguments).subList(0, call.inputs().size());
  }

  private List<SortKey> keys(Arguments arguments) {
    List<Vector> all = vectors(arguments);
    return SortKey.of(all.subList(call.inputs().size(), all.size()), descending);
  }

  private Vector window(WindowGroups groups, Arguments arguments) {
    return ((WindowFunction) call.function())
        .kernel()
        .apply(groups.orderedBy(keys(arguments)), call.arguments(operands(arguments)));
  }

  private Aggregate aggregate(Arguments arguments) {
    return new Aggregate(
        call.type(),
        pass -> new Deferred(call.type(), () -> sorted(pass.grouping(), arguments)),
        vectors(arguments).toArray(Vector[]::new));
  }

  private Vector sorted(Grouping groups, Arguments arguments) {
    Vector order = Order.of(keys(arguments), groups.rows());
    List<Vector> operands =
        operands(arguments).stream().map(operand -> Gather.of(operand, order)).toList();
    return ((AggregateFunction) call.function())
        .kernel()
        .apply(call.arguments(operands))
        .over(
            new Grouping(
                Gather.of(groups.ids(), order), groups.rows(), groups.count(), groups.full()));
  }

  @Override
  public String toString() {
    return call.name();
  }
}
