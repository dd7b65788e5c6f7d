package quire.spark;

import java.util.List;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import quire.core.QuireException;
import quire.core.Schema;
import quire.dsl.Frame;
import quire.dsl.internal.Frames;
import quire.spark.internal.FrameMapper;
import quire.spark.internal.Translator;

/**
 * Runs frames on Spark.
 *
 * <pre>{@code
 * Dataset<Row> totals = Datasets.of(spark, read("lake/sales").groupBy("store").agg(sum("amount")));
 * Dataset<Row> first = Datasets.mapGroups(sales, List.of("store"), store -> store.head(3));
 * }</pre>
 *
 * <p>No method starts a job. Executors need Quire's jars, and the same paths to the files.
 */
public final class Datasets {
  private Datasets() {}

  /**
   * Returns a Dataset with the rows of a frame, which Spark computes from the frame's files. They
   * are in the frame's order if a sort or a limit gave it that.
   *
   * @throws QuireException naming a verb, function or source that Spark cannot run
   */
  public static Dataset<Row> of(SparkSession spark, Frame frame) {
    return Translator.translate(spark, Frames.query(frame));
  }

  /**
   * Returns what a function makes of each group of rows with equal keys. It gets all columns, and
   * the rows in their order. It is first called here with no rows, to learn the result's columns.
   */
  public static Dataset<Row> mapGroups(
      Dataset<?> rows, List<String> keys, Function<Frame, Frame> function) {
    return FrameMapper.of(rows, null, function).ofGroups(rows, keys);
  }

  /**
   * As {@link #mapGroups(Dataset, List, Function)}, for a function whose columns depend on its
   * rows.
   *
   * @param columns those of all results; a result that lacks one gives nulls
   */
  public static Dataset<Row> mapGroups(
      Dataset<?> rows, List<String> keys, Schema columns, Function<Frame, Frame> function) {
    return FrameMapper.of(rows, columns, function).ofGroups(rows, keys);
  }

  /**
   * Returns what a function makes of each partition that has rows. It is first called here with no
   * rows, to learn the result's columns.
   */
  public static Dataset<Row> mapPartitions(Dataset<?> rows, Function<Frame, Frame> function) {
    return FrameMapper.of(rows, null, function).ofPartitions(rows);
  }

  /**
   * As {@link #mapPartitions(Dataset, Function)}, for a function whose columns depend on its rows.
   *
   * @param columns those of all results; a result that lacks one gives nulls
   */
  public static Dataset<Row> mapPartitions(
      Dataset<?> rows, Schema columns, Function<Frame, Frame> function) {
    return FrameMapper.of(rows, columns, function).ofPartitions(rows);
  }
}
