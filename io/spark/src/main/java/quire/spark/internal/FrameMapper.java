package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.DeserializeToObject;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MapGroups;
import org.apache.spark.sql.catalyst.plans.logical.MapPartitions;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SerializeFromObject;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.io.spark.internal.Fitting;
import quire.io.spark.internal.RowCollector;
import quire.io.spark.internal.SparkTypes;
import quire.io.spark.internal.SparkValues;
import scala.Function1;
import scala.Function2;
import scala.collection.IterableOnce;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** Runs a function of frames on the executors. Rows reach it as Spark holds them, unconverted. */
public final class FrameMapper implements Serializable {
  private static final long serialVersionUID = 1L;

  private final StructType input;
  private final StructType output;
  private final boolean declared;
  private final Function<Frame, Frame> function;
  // Those of the input and the output, made once for all groups.
  private transient @Nullable List<Schema> schemas;

  private FrameMapper(
      StructType input, StructType output, boolean declared, Function<Frame, Frame> function) {
    this.input = input;
    this.output = output;
    this.declared = declared;
    this.function = function;
  }

  /** Takes the columns of the results, or null to learn them from the result for no rows. */
  public static FrameMapper of(
      Dataset<?> rows, @Nullable Schema columns, Function<Frame, Frame> function) {
    Schema input = SparkTypes.schema(rows.schema());
    Schema output = columns;
    if (output == null) {
      try {
        output = function.call(Frame.of(Columns.copyOfRows(input, List.of()))).schema();
      } catch (Exception e) {
        throw new QuireException(
            "The function failed on a frame with no rows, which shows its columns; mend it, or give the columns as a Schema. "
                + e.getMessage(),
            e);
      }
    }
    return new FrameMapper(rows.schema(), SparkTypes.of(output), columns != null, function);
  }

  public Dataset<Row> ofPartitions(Dataset<?> rows) {
    LogicalPlan plan = rows.queryExecution().analyzed();
    LogicalPlan packed =
        new DeserializeToObject(
            struct(CollectionConverters.asJava(plan.output())),
            Catalyst.attribute("row", input),
            plan);
    Function1<Iterator<Object>, Iterator<Object>> each =
        (Function1<Iterator<Object>, Iterator<Object>> & Serializable) this::apply;
    return unpacked(rows, new MapPartitions(each, Catalyst.attribute("row", output), packed));
  }

  public Dataset<Row> ofGroups(Dataset<?> rows, List<String> names) {
    if (names.isEmpty()) {
      throw new QuireException(
          "Groups need at least one key; for all rows at once, use mapPartitions on coalesce(1)");
    }
    LogicalPlan plan = rows.queryExecution().analyzed();
    List<Attribute> columns = CollectionConverters.asJava(plan.output());
    Schema schema = SparkTypes.schema(input);
    List<Attribute> keys =
        names.stream().distinct().map(name -> columns.get(schema.indexOf(name))).toList();
    Alias number = Catalyst.alias(new MonotonicallyIncreasingID(), "order");
    List<NamedExpression> numbered = new ArrayList<>(columns);
    numbered.add(number);
    Function2<Object, Iterator<Object>, IterableOnce<Object>> each =
        (Function2<Object, Iterator<Object>, IterableOnce<Object>> & Serializable)
            (key, group) -> apply(group);
    LogicalPlan ordered = new Project(seq(numbered), plan);
    return unpacked(
        rows,
        new MapGroups(
            each,
            struct(keys),
            struct(columns),
            seq(keys),
            ordered.output(),
            seq(List.of(Catalyst.order(number.toAttribute(), false))),
            Catalyst.attribute("row", output),
            ordered));
  }

  private static Expression struct(List<Attribute> columns) {
    return Catalyst.struct(columns.stream().map(Attribute::name).toList(), columns);
  }

  private Dataset<Row> unpacked(Dataset<?> rows, LogicalPlan results) {
    Expression row = new BoundReference(0, output, false);
    List<Alias> columns = new ArrayList<>();
    for (StructField field : output.fields()) {
      columns.add(
          Catalyst.alias(Catalyst.field(row, columns.size()), field.name(), field.metadata()));
    }
    return Catalyst.dataset(rows.sparkSession(), new SerializeFromObject(seq(columns), results));
  }

  private Iterator<Object> apply(Iterator<Object> rows) {
    if (!rows.hasNext()) {
      return rows;
    }
    if (schemas == null) {
      schemas = List.of(SparkTypes.schema(input), SparkTypes.schema(output));
    }
    Schema columns = schemas.get(1);
    Frame result;
    try (RowCollector collector = new RowCollector(input, schemas.get(0))) {
      CollectionConverters.asJava(rows).forEachRemaining(row -> collector.add((InternalRow) row));
      result = function.call(Frame.of(collector.build()));
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new QuireException("The function failed: " + e, e);
    }

    List<String> names = result.schema().names();
    if (!names.stream().allMatch(columns::contains)
        || (!declared && names.size() != columns.size())) {
      throw new QuireException(
          "The function gave the columns %s, but %s %s"
              .formatted(
                  Names.list(names),
                  declared ? "was declared to give" : "for no rows it gave",
                  Names.list(columns.names())
                      + (declared ? "" : "; give all of them as a Schema")));
    }
    Table table = Fitting.fit(Table.of(result), columns, Map.of(), "the function's result");
    return CollectionConverters.asScala(SparkValues.rows(table, output)).map(row -> row);
  }
}
