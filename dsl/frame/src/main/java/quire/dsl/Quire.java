package quire.dsl;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Names;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Functions;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;
import quire.io.Folder;
import quire.io.Format;
import quire.io.Formats;
import quire.io.db.Database;

/**
 * The words that start a chain or an expression: {@code import static quire.dsl.Quire.*;}.
 *
 * <p>An aggregate takes a column's name or an expression, and is named like {@code qty_sum}. It
 * skips nulls, and all but the counts give null if there is no value. NaN spreads.
 */
public final class Quire {
  private Quire() {}

  /** Reads a file, a folder, a glob or a URL, in the format of its extension. */
  public static Frame read(String location) {
    return Frame.of(Formats.read(location));
  }

  /** Reads a file or a folder, in the format of its extension. */
  public static Frame read(Path path) {
    return Frame.of(Formats.read(path));
  }

  /** Reads a file, a folder, a glob or a URL, in a format. */
  public static Frame read(String location, Format format) {
    return Frame.of(Formats.read(location, format));
  }

  /** Reads a file or a folder, in a format. */
  public static Frame read(Path path, Format format) {
    return Frame.of(Formats.read(path, format));
  }

  /** Reads a database's table, as it is published now. */
  public static Frame read(Database database, String table) {
    return Frame.of(database.table(table));
  }

  /** As {@link #read(String)}, with lists and structs as such, and not flattened or as text. */
  public static Frame readNested(String location) {
    return location.equals("-") ? read(location) : read(location, Folder.format().nested());
  }

  /** As {@link #read(Path)}, with lists and structs as such. */
  public static Frame readNested(Path path) {
    return read(path, Folder.format().nested());
  }

  /** As {@link #read(String, Format)}, with lists and structs as such. */
  public static Frame readNested(String location, Format format) {
    return read(location, format.nested());
  }

  /** As {@link #read(Path, Format)}, with lists and structs as such. */
  public static Frame readNested(Path path, Format format) {
    return read(path, format.nested());
  }

  /** Returns the column with a name. */
  public static Expr col(String name) {
    return new Expr(Term.of("col", name), name, List.of(), scope -> scope.column(name));
  }

  /** Returns the same value in every row. */
  public static Expr lit(Object value) {
    if (value == null) {
      throw new QuireException("A null literal needs a type: lit(null, DataType.LONG)");
    }
    return Expr.of(value);
  }

  /** Returns the same value of a type, or null, in every row. */
  public static Expr lit(@Nullable Object value, DataType type) {
    return Expr.literal(value, type);
  }

  /**
   * Stands for each column in whose name a regular expression is found, of which there must be one.
   * {@code select}, {@code with}, {@code groupBy} and {@code agg} take an expression with this in
   * it once for each, and {@code filter} wants it true of all. In {@link Expr#as}, {@code {}} is
   * the column's name. {@code agg} leaves out the keys.
   *
   * <pre>{@code
   * sales.with(columns("^price_").times(1.2).as("{}_gross"));
   * }</pre>
   */
  public static Expr columns(String regex) {
    return ColumnSelection.matching(regex).expression();
  }

  /** As {@link #columns(String)}, for the columns of some types, or for all if none is given. */
  public static Expr columns(DataType... types) {
    List<DataType> wanted = List.of(types);
    return new ColumnSelection(
            Term.of("columns", wanted.toArray()),
            field -> wanted.isEmpty() || wanted.contains(field.type()),
            false)
        .expression();
  }

  /** As {@link #columns(DataType...)}, by a test such as {@code DataType::isNumeric}. */
  public static Expr columns(Predicate<? super DataType> test) {
    return new ColumnSelection(
            Term.of("columns", Term.LAMBDA), field -> test.test(field.type()), false)
        .expression();
  }

  /**
   * Starts a choice: {@code when(condition).then(value).otherwise(other)}. Null is not true.
   *
   * <p>Name the result with {@link Expr#as}. Without a name it takes that of its leftmost column,
   * which is usually the condition's, and {@code with} then <em>replaces</em> that column.
   */
  public static When when(Expr condition) {
    return new When(io.vavr.collection.List.of(requireNonNull(condition)));
  }

  /** Returns the first of some expressions or literals that is not null. */
  public static Expr coalesce(Object... operands) {
    return several("coalesce", operands);
  }

  /**
   * Returns the metres between two places on a sphere of the Earth's mean radius. Each operand is
   * an expression or a literal, in degrees. A latitude beyond 90 is an error when it is read.
   */
  public static Expr greatCircle(
      Object latitude, Object longitude, Object toLatitude, Object toLongitude) {
    return several("greatCircle", new Object[] {latitude, longitude, toLatitude, toLongitude});
  }

  /**
   * Returns a point's place on the Hilbert curve through a cube of side {@code 2^bits}, as a LONG.
   * The coordinates are integers from 0, and have at most 63 bits in all.
   */
  public static Expr hilbertIndex(int bits, Expr... coordinates) {
    List<Expr> point = List.of(coordinates);
    return Expr.call(Term.of("hilbertIndex", bits, Expr.terms(point)), "hilbertIndex", point, bits);
  }

  /** Returns one coordinate, numbered from 0, of the point that has a {@link #hilbertIndex}. */
  public static Expr hilbertCoordinate(int bits, Expr index, int dimensions, int axis) {
    return Expr.call(
        Term.of("hilbertCoordinate", bits, index.term, dimensions, axis),
        "hilbertCoordinate",
        List.of(index),
        bits,
        dimensions,
        axis);
  }

  /** Joins the texts of some expressions or literals, of any types. Any null gives null. */
  public static Expr concat(Object... operands) {
    return several("concat", operands);
  }

  /**
   * Returns a function of each row, which may be called from several threads, and more than once.
   *
   * <pre>{@code
   * sales.with(compute("dozens", DataType.LONG, row -> row.getLong("qty") / 12));
   * }</pre>
   */
  public static Expr compute(
      String name, DataType type, Function<? super Row, ? extends @Nullable Object> function) {
    Field field = Field.of(name, type);
    return new Expr(
        Term.of("compute", name, type, Term.LAMBDA),
        name,
        List.of(),
        scope ->
            new Output(field, Call.of("compute", scope.rows("compute"), List.of(field, function))));
  }

  /**
   * Calls a function or an aggregate that was registered with {@link Extensions}, on expressions or
   * literals. A string is a literal.
   */
  public static Expr call(String name, Object... operands) {
    Definition function =
        Functions.user(name)
            .orElseThrow(() -> Names.unknown("registered function", name, Functions.userNames()));
    List<Expr> all = Stream.of(operands).map(Expr::of).toList();
    Term text = Term.of("call", name, Term.LAMBDA, Expr.terms(all));
    Function<Scope, Expression> bind = scope -> Call.of(function, scope.bind(all), List.of());
    return function instanceof AggregateFunction
        ? Expr.aggregate(name, text, all, bind)
        : Expr.derive(text, all, bind);
  }

  /** Returns the number of each row, from 0, in the frame or in its group of {@link Expr#over}. */
  public static Expr rowNumber() {
    return WindowWords.rowNumber();
  }

  /**
   * Returns each value's place in an order, from 1. Ties share their first place; null has none.
   */
  public static Expr rank(SortOrder order) {
    return WindowWords.ranked("rank", order);
  }

  /** As {@link #rank}, with no places left out after a tie. */
  public static Expr denseRank(SortOrder order) {
    return WindowWords.ranked("denseRank", order);
  }

  /** As {@link #rank}, with ties settled by the order of the rows. */
  public static Expr ordinalRank(SortOrder order) {
    return WindowWords.ranked("ordinalRank", order);
  }

  /** Returns each value's {@link #rank} as a DOUBLE from 0, for the first, to 1. Null has none. */
  public static Expr percentRank(SortOrder order) {
    return WindowWords.percentRank(order);
  }

  /**
   * Deals the values, in an order, into tiles that are numbered from 1. The first tiles have one
   * more where they cannot be equal, and ties go by the order of their rows. Null has none.
   */
  public static Expr ntile(int tiles, SortOrder order) {
    return WindowWords.ntile(tiles, order);
  }

  /** Returns the ascending order of a column. Nulls come last. */
  public static SortOrder asc(String column) {
    return asc(col(column));
  }

  /** Returns the ascending order of an expression. Nulls come last. */
  public static SortOrder asc(Expr key) {
    return new SortOrder(key, false);
  }

  /** Returns the descending order of a column. Nulls come last. */
  public static SortOrder desc(String column) {
    return desc(col(column));
  }

  /** Returns the descending order of an expression. Nulls come last. */
  public static SortOrder desc(Expr key) {
    return new SortOrder(key, true);
  }

  /** Returns the number of rows, named {@code count}. */
  public static Expr count() {
    return AggregateWords.simple("count");
  }

  /** Returns the number of values that are not null. */
  public static Expr count(String column) {
    return count(col(column));
  }

  /** As {@link #count(String)}, of an expression. */
  public static Expr count(Expr values) {
    return AggregateWords.simple("count", values);
  }

  /** Returns the number of distinct values that are not null. */
  public static Expr countDistinct(String column) {
    return countDistinct(col(column));
  }

  /** As {@link #countDistinct(String)}, of an expression. */
  public static Expr countDistinct(Expr values) {
    return AggregateWords.simple("countDistinct", values);
  }

  /** Returns the sum: a checked LONG of integers or BOOLs, an exact DECIMAL, or a DOUBLE. */
  public static Expr sum(String column) {
    return sum(col(column));
  }

  /** As {@link #sum(String)}, of an expression. */
  public static Expr sum(Expr values) {
    return AggregateWords.simple("sum", values);
  }

  /** Returns the mean as a DOUBLE. */
  public static Expr mean(String column) {
    return mean(col(column));
  }

  /** As {@link #mean(String)}, of an expression. */
  public static Expr mean(Expr values) {
    return AggregateWords.simple("mean", values);
  }

  /** Returns the least value. */
  public static Expr min(String column) {
    return min(col(column));
  }

  /** As {@link #min(String)}, of an expression. */
  public static Expr min(Expr values) {
    return AggregateWords.simple("min", values);
  }

  /** Returns the greatest value. */
  public static Expr max(String column) {
    return max(col(column));
  }

  /** As {@link #max(String)}, of an expression. */
  public static Expr max(Expr values) {
    return AggregateWords.simple("max", values);
  }

  /** Returns the first value that is not null. */
  public static Expr first(String column) {
    return first(col(column));
  }

  /** As {@link #first(String)}, of an expression. */
  public static Expr first(Expr values) {
    return AggregateWords.simple("first", values);
  }

  /** Returns the last value that is not null. */
  public static Expr last(String column) {
    return last(col(column));
  }

  /** As {@link #last(String)}, of an expression. */
  public static Expr last(Expr values) {
    return AggregateWords.simple("last", values);
  }

  /**
   * Returns the value that comes first in the order of another column, in the rows that have both.
   */
  public static Expr first(String column, String by) {
    return first(col(column), col(by));
  }

  /** As {@link #first(String, String)}, of expressions. */
  public static Expr first(Expr values, Expr by) {
    return AggregateWords.renamed("first", "argMin", values, by);
  }

  /** Returns the value that comes last in the order of another column; of ties, the last row's. */
  public static Expr last(String column, String by) {
    return last(col(column), col(by));
  }

  /** As {@link #last(String, String)}, of expressions. */
  public static Expr last(Expr values, Expr by) {
    return AggregateWords.renamed("last", "lastBy", values, by);
  }

  /**
   * Returns the value in the first row where another column is least, of the rows that have both.
   */
  public static Expr argMin(String column, String by) {
    return argMin(col(column), col(by));
  }

  /** As {@link #argMin(String, String)}, of expressions. */
  public static Expr argMin(Expr values, Expr by) {
    return AggregateWords.simple("argMin", values, by);
  }

  /** As {@link #argMin(String, String)}, where the other is greatest. NaN is above every number. */
  public static Expr argMax(String column, String by) {
    return argMax(col(column), col(by));
  }

  /** As {@link #argMax(String, String)}, of expressions. */
  public static Expr argMax(Expr values, Expr by) {
    return AggregateWords.simple("argMax", values, by);
  }

  /**
   * Returns the weighted mean of the rows that have both, as a DOUBLE; NaN if all weights are 0.
   */
  public static Expr weightedMean(String column, String weights) {
    return weightedMean(col(column), col(weights));
  }

  /** As {@link #weightedMean(String, String)}, of expressions. */
  public static Expr weightedMean(Expr values, Expr weights) {
    return AggregateWords.weighted(values, weights);
  }

  /**
   * Returns the skewness of the sample, which is null for fewer than three values or equal ones.
   */
  public static Expr skew(String column) {
    return skew(col(column));
  }

  /** As {@link #skew(String)}, of an expression. */
  public static Expr skew(Expr values) {
    return AggregateWords.simple("skew", values);
  }

  /**
   * Returns the excess kurtosis of the sample, which is null for fewer than four values or equal
   * ones.
   */
  public static Expr kurtosis(String column) {
    return kurtosis(col(column));
  }

  /** As {@link #kurtosis(String)}, of an expression. */
  public static Expr kurtosis(Expr values) {
    return AggregateWords.simple("kurtosis", values);
  }

  /** Returns the middle value, or the mean of the middle two, as a DOUBLE. */
  public static Expr median(String column) {
    return median(col(column));
  }

  /** As {@link #median(String)}, of an expression. */
  public static Expr median(Expr values) {
    return AggregateWords.simple("median", values);
  }

  /** Returns the sample standard deviation, which is null for a single value. */
  public static Expr std(String column) {
    return std(col(column));
  }

  /** As {@link #std(String)}, of an expression. */
  public static Expr std(Expr values) {
    return AggregateWords.simple("std", values);
  }

  /** Returns the sample variance, which is null for a single value. */
  public static Expr variance(String column) {
    return variance(col(column));
  }

  /** As {@link #variance(String)}, of an expression. */
  public static Expr variance(Expr values) {
    return AggregateWords.simple("variance", values);
  }

  /** Returns the most frequent value, and among several the first to appear. */
  public static Expr mode(String column) {
    return mode(col(column));
  }

  /** As {@link #mode(String)}, of an expression. */
  public static Expr mode(Expr values) {
    return AggregateWords.simple("mode", values);
  }

  /** Returns whether any BOOL is true. */
  public static Expr any(String column) {
    return any(col(column));
  }

  /** As {@link #any(String)}, of an expression. */
  public static Expr any(Expr values) {
    return AggregateWords.simple("any", values);
  }

  /** Returns whether every BOOL is true. */
  public static Expr all(String column) {
    return all(col(column));
  }

  /** As {@link #all(String)}, of an expression. */
  public static Expr all(Expr values) {
    return AggregateWords.simple("all", values);
  }

  /** Returns the value that a fraction, from 0 to 1, lies below, interpolating linearly. */
  public static Expr quantile(String column, double fraction) {
    return quantile(col(column), fraction);
  }

  /** As {@link #quantile(String, double)}, of an expression. */
  public static Expr quantile(Expr values, double fraction) {
    return AggregateWords.quantile(values, fraction);
  }

  /** Returns Pearson's correlation over the rows that have both values; NaN if one is constant. */
  public static Expr corr(String x, String y) {
    return corr(col(x), col(y));
  }

  /** As {@link #corr(String, String)}, of expressions. */
  public static Expr corr(Expr x, Expr y) {
    return AggregateWords.simple("corr", x, y);
  }

  /**
   * Reduces the values of a column that are not null, first to last, to one of the same type.
   *
   * <pre>{@code
   * sales.groupBy("store").agg(reduce("qty", Long.class, (a, b) -> a * b));
   * }</pre>
   */
  public static <T> Expr reduce(String column, Class<T> javaClass, BinaryOperator<T> reducer) {
    return AggregateWords.reduce(column, javaClass, reducer);
  }

  /**
   * Returns a function of each group's frame, which may be called from several threads at once.
   *
   * <pre>{@code
   * sales.groupBy("store").agg(aggregate("items", DataType.INT, g -> g.distinct("item").size()));
   * }</pre>
   */
  public static Expr aggregate(
      String name, DataType type, Function<Frame, ? extends @Nullable Object> function) {
    return AggregateWords.aggregate(name, type, function);
  }

  /** Returns the covariance of the sample, of the rows where neither is null. */
  public static Expr covariance(String x, String y) {
    return covariance(col(x), col(y));
  }

  /** As {@link #covariance(String, String)}, of expressions. */
  public static Expr covariance(Expr x, Expr y) {
    return AggregateWords.simple("covariance", x, y);
  }

  /** Returns the product as a DOUBLE. */
  public static Expr product(String column) {
    return product(col(column));
  }

  /** As {@link #product(String)}, of an expression. */
  public static Expr product(Expr values) {
    return AggregateWords.simple("product", values);
  }

  /** Returns the texts that are not null, in the order of their rows, with a separator between. */
  public static Expr joined(String column, String separator) {
    return joined(col(column), separator);
  }

  /** As {@link #joined(String, String)}, of an expression. */
  public static Expr joined(Expr texts, String separator) {
    return AggregateWords.joined(texts, separator);
  }

  /**
   * Returns, in {@link Grouped#rollup} or {@link Grouped#cube}, a LONG with a bit for each of some
   * keys that the row sums over. The last key has the lowest bit.
   */
  public static Expr grouping(String... keys) {
    List<String> names = List.of(keys);
    return Expr.named(
        "grouping", Term.of("grouping", names), List.of(), scope -> scope.grouping(names));
  }

  /** Returns a DOUBLE from 0 up to 1 that depends only on the seed and on the number of the row. */
  public static Expr random(long seed) {
    return rowNumber().unary("random", seed).as("random");
  }

  /** Returns the DATE of a year, a month and a day. */
  public static Expr makeDate(Object year, Object month, Object day) {
    return several("makeDate", new Object[] {year, month, day});
  }

  /** Numbers, from 1, the runs of consecutive rows that are equal in some values. */
  public static Expr runNumber(Expr... values) {
    return WindowWords.runNumber(values);
  }

  /** Returns the list of a group's values, in the order of its rows and with its nulls. */
  public static Expr collect(String column) {
    return collect(col(column));
  }

  /** As {@link #collect(String)}. */
  public static Expr collect(Expr values) {
    return AggregateWords.simple("collect", values);
  }

  /** Returns the list of some values or expressions, in the type that holds them all. */
  public static Expr list(Object... operands) {
    return several("list", operands);
  }

  /** Returns the struct of some expressions, whose names its fields take. It is named struct. */
  public static Expr struct(Expr... fields) {
    List<Expr> all = List.of(fields);
    return new Expr(
        Term.of("struct", Expr.terms(all).toArray()),
        "struct",
        all,
        scope -> {
          List<Output> values = scope.bind(all);
          return Output.of(
              "struct",
              Call.of("struct", values, List.of(values.stream().map(Output::name).toList())));
        });
  }

  /** Stands for each element in {@link ListFunctions#map} and {@link ListFunctions#filter}. */
  public static Expr element() {
    return new Expr(Term.of("element"), null, List.of(), Scope::element);
  }

  private static Expr several(String function, Object[] operands) {
    if (operands.length == 0) {
      throw new QuireException(function + " needs at least one operand");
    }
    List<Expr> all = Stream.of(operands).map(Expr::of).toList();
    return Expr.call(Term.of(function, Expr.terms(all).toArray()), function, all);
  }
}
