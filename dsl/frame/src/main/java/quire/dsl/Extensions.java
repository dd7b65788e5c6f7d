package quire.dsl;

import static java.util.Objects.requireNonNull;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.function.scalar.Signature;
import quire.core.internal.function.scalar.UserScalar;
import quire.core.internal.operator.aggregate.UserStatistic;
import quire.core.internal.plan.Functions;
import quire.io.Format;
import quire.io.internal.Providers;

/**
 * Adds a program's own functions and file formats to Quire's, for the whole process: for {@link
 * Quire#call}, for SQL, and for every JDBC connection. Any thread may do so at any time.
 *
 * <pre>{@code
 * Extensions.function("hypot", List.of(DataType.DOUBLE, DataType.DOUBLE), DataType.DOUBLE,
 *     a -> Math.hypot((Double) a[0], (Double) a[1]));
 * points.with(call("hypot", col("x"), col("y")).as("r"));
 * }</pre>
 *
 * <p>Names are matched in any letter case. A name that is registered again gets the new meaning,
 * and frames that were made before keep the old one. In SQL it hides a built-in function. A frame
 * that uses such a function is cached only under a key, like one with a lambda.
 */
public final class Extensions {
  private Extensions() {}

  /**
   * Registers a function of each row. An argument is converted to its parameter's type if that is
   * DOUBLE or loses nothing. An exception becomes the cause of a {@link quire.core.QuireException}
   * that names the row, the columns and their values.
   */
  public static void function(
      String name, List<DataType> parameters, DataType result, UserFunction function) {
    Functions.register(UserScalar.of(new Signature(name, parameters, result), function::apply));
  }

  /** Registers an aggregate. Its arguments and exceptions are treated as a function's are. */
  public static <S> void aggregate(
      String name, List<DataType> parameters, DataType result, UserAggregate<S> aggregate) {
    Functions.register(
        UserStatistic.of(
            new Signature(name, parameters, result),
            new UserStatistic.Steps<S>(
                (state, row) -> aggregate.add(state == null ? aggregate.start() : state, row),
                aggregate::merge,
                aggregate::finish)));
  }

  /**
   * Registers the format of files whose names end in a point and a word, such as {@code .ini}. They
   * are then read and written like any others, and SQL has a function such as {@code read_ini}.
   *
   * @throws quire.core.QuireException if one of Quire's own formats has that ending
   */
  public static void format(String extension, Format format) {
    Providers.register(extension, requireNonNull(format, "format"));
  }
}
