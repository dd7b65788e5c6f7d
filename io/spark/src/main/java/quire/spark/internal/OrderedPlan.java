package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import quire.core.Schema;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.io.spark.internal.SparkTypes;
import quire.io.spark.internal.SparkValues;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One of Spark's plans, with a frame's columns and order. Spark's rows have no order, so the
 * frame's is carried as keys that no two rows share. Spark drops those that nothing comes to need.
 *
 * @param columns each an attribute of the plan, as are the keys of the order
 * @param sorted whether the order was asked for, by a sort or a limit
 */
record OrderedPlan(
    LogicalPlan plan, Map<String, Value> columns, List<SortOrder> order, boolean sorted) {
  /** Takes a plan of some columns, and then one that rises from row to row. */
  static OrderedPlan of(LogicalPlan plan, Schema schema) {
    Map<String, Value> columns = new LinkedHashMap<>();
    List<Attribute> output = CollectionConverters.asJava(plan.output().toVector());
    schema.forEach(
        field -> columns.put(field.name(), new Value(field.type(), output.get(columns.size()))));
    return new OrderedPlan(
        plan, columns, List.of(Catalyst.order(output.get(schema.size()), false)), false);
  }

  /** Returns the rows of a table that is at hand, which the driver then sends out. */
  static OrderedPlan copyOf(Table table) {
    List<Named> columns = new ArrayList<>(Named.all(table));
    columns.add(Named.of("quire#order", Sequence.ROWS));
    List<InternalRow> rows = new ArrayList<>();
    List<Attribute> attributes =
        columns.stream()
            .<Attribute>map(
                column -> Catalyst.attribute(column.name(), SparkTypes.of(column.type())))
            .toList();
    SparkValues.rows(
            Named.table(columns, table.extent()), DataTypeUtils.fromAttributes(seq(attributes)))
        .forEachRemaining(rows::add);
    return of(new LocalRelation(seq(attributes), seq(rows), false, Option.empty()), table.schema());
  }

  /** Returns a value that is to be ordered, or throws if Spark orders it in another way. */
  static Expression comparable(Value value) {
    if (!(value.spark().dataType() instanceof AtomicType)) {
      throw Translator.refusal("an order of " + value.type() + " values");
    }
    return value.spark();
  }

  Value column(String name) {
    Value value = columns.get(name);
    if (value == null) {
      throw Translator.refusal("the step that gives the column '" + name + "'");
    }
    return value;
  }

  /** Returns the same rows with just these columns. */
  OrderedPlan select(Map<String, Value> values) {
    return select(values, order, sorted);
  }

  /** Returns the same rows with more columns. */
  OrderedPlan with(Map<String, Value> values) {
    Map<String, Value> all = new LinkedHashMap<>(columns);
    all.putAll(values);
    return select(all);
  }

  /** Every attribute is new, so that a plan can meet itself in a join. */
  private OrderedPlan select(Map<String, Value> values, List<SortOrder> keys, boolean isSorted) {
    return named(values, keys, isSorted, list -> new Project(list, plan));
  }

  private static OrderedPlan named(
      Map<String, Value> values,
      List<SortOrder> keys,
      boolean sorted,
      Function<Seq<NamedExpression>, LogicalPlan> node) {
    List<NamedExpression> list = new ArrayList<>();
    BiFunction<Expression, String, Expression> output =
        (value, name) -> {
          Alias alias = Catalyst.alias(value, name);
          list.add(alias);
          return alias.toAttribute();
        };
    Map<String, Value> columns = new LinkedHashMap<>();
    values.forEach(
        (name, value) ->
            columns.put(name, new Value(value.type(), output.apply(value.spark(), name))));
    List<SortOrder> order = new ArrayList<>();
    keys.forEach(
        key -> order.add(Catalyst.order(output.apply(key.child(), "order"), !key.isAscending())));
    return new OrderedPlan(node.apply(seq(list)), columns, order, sorted);
  }

  OrderedPlan filter(List<Value> conditions) {
    return conditions.isEmpty()
        ? this
        : new OrderedPlan(
            new Filter(Catalyst.all(Value.spark(conditions)).get(), plan), columns, order, sorted);
  }

  /** Only changes the order, which ties keep. Rows are sorted where that shows. */
  OrderedPlan sort(List<Value> keys, List<Boolean> descending) {
    List<SortOrder> all = new ArrayList<>();
    keys.forEach(key -> all.add(Catalyst.order(comparable(key), descending.get(all.size()))));
    all.addAll(order);
    return select(columns, all, true);
  }

  OrderedPlan limit(int count) {
    Literal most = new Literal(count, DataTypes.IntegerType);
    return new OrderedPlan(
        new GlobalLimit(most, new LocalLimit(most, inOrder())), columns, order, true);
  }

  private LogicalPlan inOrder() {
    return order.isEmpty() ? plan : new Sort(seq(order), true, plan, Option.empty());
  }

  /**
   * Returns a row for each group, in order of first appearance; or one row, if there are no keys.
   */
  OrderedPlan aggregate(List<Value> keys, Map<String, Value> values) {
    List<SortOrder> first = new ArrayList<>();
    if (!keys.isEmpty()) {
      new Summaries(order)
          .firstRow()
          .forEach(key -> first.add(Catalyst.order(key, !order.get(first.size()).isAscending())));
    }
    return named(
        values,
        first,
        sorted,
        list -> new Aggregate(seq(Value.spark(keys)), list, plan, Option.empty()));
  }

  /**
   * Returns this joined to rows that share no attribute with it, and still with its own columns.
   */
  OrderedPlan join(JoinType type, OrderedPlan right, List<Value> conditions) {
    Join join =
        new Join(plan, right.plan, type, Catalyst.all(Value.spark(conditions)), JoinHint.NONE());
    return new OrderedPlan(join, columns, order, sorted);
  }

  /** Returns this with its ties in the order of other rows, which it was joined to. */
  OrderedPlan thenBy(OrderedPlan right) {
    return new OrderedPlan(
        plan, columns, Stream.concat(order.stream(), right.order.stream()).toList(), sorted);
  }

  /** Stacks rows that have the same columns. */
  static OrderedPlan union(List<OrderedPlan> parts) {
    record Place(int position, DataType type, boolean ascending) {}
    Function<OrderedPlan, List<Place>> places =
        part ->
            IntStream.range(0, part.order.size())
                .mapToObj(
                    i ->
                        new Place(
                            i,
                            part.order.get(i).child().dataType(),
                            part.order.get(i).isAscending()))
                .toList();
    // Parts share a key where theirs are alike, and have nulls for the others.
    List<Place> all =
        parts.stream()
            .flatMap(part -> places.apply(part).stream())
            .distinct()
            .sorted(Comparator.comparingInt(Place::position))
            .toList();
    List<OrderedPlan> alike = new ArrayList<>();
    for (OrderedPlan part : parts) {
      List<Place> own = places.apply(part);
      List<SortOrder> keys = new ArrayList<>();
      keys.add(Catalyst.order(new Literal(alike.size(), DataTypes.IntegerType), false));
      for (Place place : all) {
        keys.add(
            own.contains(place)
                ? part.order.get(place.position)
                : Catalyst.order(Catalyst.nothing(place.type), !place.ascending));
      }
      alike.add(part.select(part.columns, keys, false));
    }
    Union union = new Union(seq(alike.stream().map(OrderedPlan::plan).toList()), false, false);
    // The union's attributes are its first part's, but may be null where any part's are.
    Iterator<Attribute> output = CollectionConverters.asJava(union.output().iterator());
    Map<String, Value> columns = new LinkedHashMap<>();
    alike
        .get(0)
        .columns
        .forEach((name, value) -> columns.put(name, new Value(value.type(), output.next())));
    List<SortOrder> order = new ArrayList<>();
    alike.get(0).order.forEach(key -> order.add(Catalyst.order(output.next(), !key.isAscending())));
    return new OrderedPlan(union, columns, order, parts.stream().anyMatch(OrderedPlan::sorted));
  }

  /** Returns the value of the one column: null if there is no row, and an error if several. */
  Value asValue() {
    Value only = columns.values().iterator().next();
    LogicalPlan query = new Project(seq(List.of(Catalyst.alias(only.spark(), "value"))), plan);
    return new Value(
        only.type(),
        new ScalarSubquery(
            query,
            seq(List.of()),
            NamedExpression.newExprId(),
            seq(List.of()),
            Option.empty(),
            Option.empty(),
            Option.empty()));
  }

  /** Returns the plan of a Dataset with these fields. */
  LogicalPlan finish(Schema schema) {
    List<Alias> list =
        schema
            .map(
                field ->
                    Catalyst.alias(
                        column(field.name()).spark(),
                        field.name(),
                        SparkTypes.of(field).metadata()))
            .toList();
    return new Project(seq(list), sorted ? inOrder() : plan);
  }
}
