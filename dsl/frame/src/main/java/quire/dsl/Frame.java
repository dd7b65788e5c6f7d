package quire.dsl;

import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.exec.BlankColumns;
import quire.core.internal.exec.Executor;
import quire.core.internal.exec.Profile;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.reshape.Pivot;
import quire.core.internal.operator.reshape.Shuffle;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Frames;
import quire.dsl.internal.NumberGrid;
import quire.dsl.internal.Records;
import quire.dsl.internal.ResultCache;
import quire.dsl.internal.Term;
import quire.dsl.internal.Unpivot;
import quire.dsl.internal.render.Render;
import quire.io.Format;
import quire.io.Formats;

/**
 * An immutable, lazy table with verbs by column name.
 *
 * <pre>{@code
 * read("sales.csv").filter(col("qty").gt(3)).groupBy("store").agg(sum("amount")).show();
 * }</pre>
 *
 * <p>A verb checks names and types at once, and throws {@link QuireException} if they are wrong. It
 * reads data when its result is first read. Frames may be shared among threads, need no closing,
 * and compare by identity.
 */
public final class Frame implements Cursor {
  static {
    Frames.open(new Frames.Access(frame -> frame.query, frame -> frame.term, Frame::new));
  }

  final Query query;
  final Term term;

  Frame(Query query, Term term) {
    this.query = query;
    this.term = term;
  }

  /** Returns a cursor as a frame. */
  public static Frame of(Cursor cursor) {
    if (cursor instanceof Frame frame) {
      return frame;
    }
    Table table = Table.of(cursor);
    return new Frame(Query.of("Scan", table, List.of()), Term.source(table));
  }

  /** Returns the frame of columns that are equally long. */
  public static Frame of(Column... columns) {
    return of(Cursor.of(columns));
  }

  /** Returns a copy of some records, with a column for each component. An enum becomes its name. */
  public static <R extends Record> Frame ofRecords(Class<R> type, Iterable<? extends R> records) {
    return of(Records.toTable(type, records));
  }

  /**
   * Returns a copy of equally long rows as DOUBLE columns, which are x0, x1 and so on unless named.
   */
  public static Frame ofDoubles(double[][] rows, String... names) {
    int width = rows.length == 0 ? names.length : rows[0].length;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != width) {
        throw new QuireException(
            "Row " + i + " has " + rows[i].length + " values, but row 0 has " + width);
      }
    }
    return of(NumberGrid.table(rows.length, width, List.of(names), j -> i -> rows[i][j]));
  }

  /** Returns a frame of one column, which is as lazy as the series. */
  public static Frame ofColumn(String name, DataType type, Series<?> values) {
    return of(Column.of(name, type, values));
  }

  @Override
  public Schema schema() {
    return query.heading().schema();
  }

  @Override
  public int size() {
    return Executor.table(query).size();
  }

  /** Returns the number of rows. */
  public long rowCount() {
    return size();
  }

  @Override
  public boolean isEmpty() {
    return Executor.table(query).isEmpty();
  }

  @Override
  public Row get(int index) {
    return table().get(index);
  }

  @Override
  public Iterator<Row> iterator() {
    return table().iterator();
  }

  @Override
  public Column column(int position) {
    return table().column(position);
  }

  @Override
  public Frame select(String... names) {
    return next(
        project(columns -> Stream.of(names).map(columns::column).toList()),
        "select",
        (Object[]) names);
  }

  /** Returns the named columns, in the order given. */
  public Frame select(Iterable<String> names) {
    return select(Series.copyOf(names).stream().toArray(String[]::new));
  }

  /** Returns a column for each expression. An aggregate is repeated in every row. */
  public Frame select(Expr... columns) {
    List<Expr> list = List.of(columns);
    return next(
        project(projection -> Scope.of(projection).bind(list)),
        "select",
        Expr.terms(list).toArray());
  }

  @Override
  public Frame selectAt(int... positions) {
    return next(
        project(
            columns ->
                schema().gather(positions).map(field -> columns.column(field.name())).toList()),
        "selectAt",
        positions.clone());
  }

  @Override
  public Frame drop(String... names) {
    Set<String> dropped =
        Stream.of(names).map(name -> schema().field(name).name()).collect(Collectors.toSet());
    return next(
        project(
            all ->
                all.columns().stream().filter(column -> !dropped.contains(column.name())).toList()),
        "drop",
        (Object[]) names);
  }

  /** Gives a column another name. */
  public Frame rename(String from, String to) {
    return rename(Map.of(from, to));
  }

  /** Gives several columns other names at once, so they may swap. */
  public Frame rename(Map<String, String> names) {
    Projection projection = new Projection(query);
    List<Output> columns = new ArrayList<>(projection.columns());
    names.forEach(
        (from, to) -> columns.set(schema().indexOf(from), projection.column(from).as(to)));
    Map<String, String> sorted = new TreeMap<>(names);
    return next(
        projection.select(columns),
        "rename",
        List.copyOf(sorted.keySet()),
        List.copyOf(sorted.values()));
  }

  /** Attaches a note, such as a unit, to a column. */
  public Frame withMetadata(String column, String key, String value) {
    Projection projection = new Projection(query);
    Output old = projection.column(column);
    return next(
        projection.with(List.of(new Output(old.field().withMetadata(key, value), old.value()))),
        "withMetadata",
        column,
        key,
        value);
  }

  /**
   * Gives columns new values where a condition is true. Each value is computed from the old row,
   * names its column, and must fit that column's type.
   */
  public Frame update(Expr condition, Expr... values) {
    return Updates.update(this, condition, List.of(values));
  }

  /**
   * Replaces the rows that have the key of one of {@code rows}, in place, and appends the rest of
   * those. A key that is null or repeated among them is an error when the result is read.
   */
  public Frame upsert(Cursor rows, String... keys) {
    return Updates.upsert(this, of(rows), List.of(keys));
  }

  /** Adds columns, each computed from this frame. One with a name in use replaces that column. */
  public Frame with(Expr... columns) {
    return with(List.of(columns));
  }

  /** As {@link #with(Expr...)}. */
  public Frame with(List<Expr> columns) {
    Projection projection = new Projection(query);
    return next(
        projection.with(Scope.of(projection).bind(columns)), "with", Expr.terms(columns).toArray());
  }

  /** Returns the first {@code count} rows, or all if there are fewer. */
  public Frame head(int count) {
    return next(Verbs.limit(query, checkCount(count)), "head", count);
  }

  /** Returns the last {@code count} rows, or all if there are fewer. */
  public Frame tail(int count) {
    return next(table().tail(checkCount(count)), "tail", count);
  }

  @Override
  public Frame slice(int from, int to) {
    return next(table().slice(from, to), "slice", from, to);
  }

  @Override
  public Frame gather(int... indexes) {
    return next(table().gather(indexes), "gather", indexes.clone());
  }

  @Override
  public Frame reverse() {
    return next(table().reverse(), "reverse");
  }

  /** Keeps the rows where a condition is true, not false or null. */
  public Frame filter(Expr condition) {
    Output truth = Scope.of(query).bind(condition);
    truth.model().requireBool();
    return next(Verbs.filter(query, List.of(truth.value())), "filter", condition.term);
  }

  /** Keeps the rows that a test accepts. It may be called from several threads at once. */
  public Frame filter(Predicate<? super Row> test) {
    return next(Filter.of(table(), test), "filter", Term.LAMBDA);
  }

  /** Keeps the first row with each combination of these columns, or of all if none is named. */
  public Frame distinct(String... columns) {
    List<Expression> keys = Output.values(columnsOrAll(columns));
    return next(
        keys.isEmpty()
            ? Verbs.limit(query, 1)
            : Verbs.aggregate(query, keys, query.heading().columns()),
        "distinct",
        (Object[]) columns);
  }

  /** Sorts by these columns, ascending and stably, with nulls last. */
  public Frame sort(String... columns) {
    return sort(Stream.of(columns).map(Quire::asc).toArray(SortOrder[]::new));
  }

  /** Sorts stably, with nulls last in both directions. */
  public Frame sort(SortOrder... order) {
    return next(
        Verbs.sort(query, Scope.of(query).sortKeys(order), SortOrder.directions(order)),
        "sort",
        SortOrder.terms(order).toArray());
  }

  /**
   * Appends the rows of other frames with the same column names, in any order. Types widen where
   * that loses nothing.
   */
  public Frame combine(Cursor... others) {
    return together("combine", others, parts -> Verbs.combine(BlankColumns.stacked(parts), false));
  }

  /** As {@link #combine}, with nulls where a frame lacks a column. */
  public Frame combineFilling(Cursor... others) {
    return together(
        "combineFilling", others, parts -> Verbs.combine(BlankColumns.stacked(parts), true));
  }

  /** Appends the columns of other frames with the same number of rows. */
  public Frame beside(Cursor... others) {
    return together(
        "beside",
        others,
        parts ->
            Query.of(
                "Beside", Columns.besideTables(parts.stream().map(Frame::table).toList()), parts));
  }

  /**
   * Returns a row for each pair of rows with equal keys, in the order of this frame and then of the
   * other. Null keys match nothing. A right column whose name is taken gets {@code _right}.
   */
  public Frame join(Cursor right, String... keys) {
    return join(right, List.of(keys), List.of(keys));
  }

  /** As {@link #join(Cursor, String...)}, with keys that are named differently. */
  public Frame join(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("join", right, keys, rightKeys, JoinNode.Kind.INNER);
  }

  /** As {@link #join(Cursor, String...)}, and keeps rows with no match, beside nulls. */
  public Frame leftJoin(Cursor right, String... keys) {
    return leftJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #leftJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame leftJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("leftJoin", right, keys, rightKeys, JoinNode.Kind.LEFT);
  }

  /** As {@link #leftJoin(Cursor, String...)}, and then the right rows with no match. */
  public Frame fullJoin(Cursor right, String... keys) {
    return fullJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #fullJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame fullJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    Frame other = of(right);
    List<Query> sides = BlankColumns.joined(query, keys, other.query, rightKeys);
    return next(
        Verbs.fullJoin(sides.get(0), List.copyOf(keys), sides.get(1), List.copyOf(rightKeys)),
        "fullJoin",
        other.term,
        keys,
        rightKeys);
  }

  /** Keeps the rows whose keys the other frame has. */
  public Frame semiJoin(Cursor right, String... keys) {
    return semiJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #semiJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame semiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("semiJoin", right, keys, rightKeys, JoinNode.Kind.SEMI);
  }

  /** Keeps the rows whose keys the other frame lacks. */
  public Frame antiJoin(Cursor right, String... keys) {
    return antiJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #antiJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame antiJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("antiJoin", right, keys, rightKeys, JoinNode.Kind.ANTI);
  }

  /**
   * Returns a row for each pair of rows for which a condition is true, in the order of this frame
   * and then of the other. A right column whose name is taken gets {@code _right}, in the condition
   * too. Equalities between the sides are matched as keys; without one, every pair is tested.
   *
   * <pre>{@code
   * sales.join(offers, col("item").eq(col("item_right")).and(col("date").le(col("until"))));
   * }</pre>
   */
  public Frame join(Cursor right, Expr condition) {
    return joinedOn("join", right, condition, JoinNode.Kind.INNER);
  }

  /** As {@link #join(Cursor, Expr)}, and keeps rows with no match, beside nulls. */
  public Frame leftJoin(Cursor right, Expr condition) {
    return joinedOn("leftJoin", right, condition, JoinNode.Kind.LEFT);
  }

  /** As {@link #leftJoin(Cursor, Expr)}, and then the right rows with no match. */
  public Frame fullJoin(Cursor right, Expr condition) {
    return joinedOn("fullJoin", right, condition, null);
  }

  /** Keeps the rows for which the other frame has a row that makes a condition true. */
  public Frame semiJoin(Cursor right, Expr condition) {
    return joinedOn("semiJoin", right, condition, JoinNode.Kind.SEMI);
  }

  /** Keeps the rows for which the other frame has no row that makes a condition true. */
  public Frame antiJoin(Cursor right, Expr condition) {
    return joinedOn("antiJoin", right, condition, JoinNode.Kind.ANTI);
  }

  /** Returns a row for every pair of rows. */
  public Frame crossJoin(Cursor right) {
    return join(right, Quire.lit(true));
  }

  /**
   * Returns each row beside the latest right row that is not later in the last key and is equal in
   * the others, or beside nulls. Neither frame need be sorted; of equally late rows the last is
   * taken.
   */
  public Frame asOfJoin(Cursor right, String... keys) {
    return asOfJoin(right, List.of(keys), List.of(keys));
  }

  /** As {@link #asOfJoin(Cursor, String...)}, with keys that are named differently. */
  public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys) {
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF);
  }

  /**
   * As {@link #asOfJoin(Cursor, String...)}, with a match at most {@code tolerance} earlier in a
   * last key that is a date or a time.
   */
  public Frame asOfJoin(Cursor right, Duration tolerance, String... keys) {
    return asOfJoin(right, List.of(keys), List.of(keys), tolerance);
  }

  /** As {@link #asOfJoin(Cursor, Duration, String...)}, with keys that are named differently. */
  public Frame asOfJoin(
      Cursor right, List<String> keys, List<String> rightKeys, Duration tolerance) {
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF, tolerance);
  }

  /** As {@link #asOfJoin(Cursor, List, List, Duration)}, for a last key that is a number. */
  public Frame asOfJoin(Cursor right, List<String> keys, List<String> rightKeys, Number tolerance) {
    return joined("asOfJoin", right, keys, rightKeys, JoinNode.Kind.AS_OF, tolerance);
  }

  /** Returns one row of aggregates over all rows. */
  public Frame agg(Expr... aggregates) {
    return agg(List.of(aggregates));
  }

  /** As {@link #agg(Expr...)}. */
  public Frame agg(List<Expr> aggregates) {
    return grouped(List.of()).agg(aggregates);
  }

  /** Groups the rows by some columns. */
  public Grouped groupBy(String... keys) {
    return grouped(List.of(keys));
  }

  /** Groups the rows by some expressions. */
  public Grouped groupBy(Expr... keys) {
    List<Expr> list = List.of(keys);
    return new Grouped(
        this, Scope.of(query).bind(list), term.step("groupBy", Expr.terms(list).toArray()));
  }

  /** Prepares to make a column for each value of the keys, which it reads at once. */
  public Pivoted pivot(String... keys) {
    return new Pivoted(
        new Grouped(this, List.of(), term),
        false,
        pivotOf(keys),
        term.step("pivot", (Object[]) keys));
  }

  /**
   * Prepares to put the rows, in any order, into buckets of time.
   *
   * @param step a {@link java.time.Period}, which follows the calendar, or a {@link Duration}
   */
  public Resampled resample(String time, TemporalAmount step) {
    return grouped(List.of()).resample(time, step);
  }

  /** Returns all rows, and then a row for each step that has none, with nulls but for its time. */
  public Frame fillGaps(String time, TemporalAmount step) {
    return resample(time, step).fillGaps();
  }

  /** Keeps the rows with no null in these columns, or in any if none is named. NaN is not null. */
  public Frame dropNulls(String... columns) {
    List<Expression> present =
        columnsOrAll(columns).stream().map(column -> Call.of("isNotNull", column.value())).toList();
    return next(Verbs.filter(query, present), "dropNulls", (Object[]) columns);
  }

  /** Returns each combination of these columns with its {@code count}, the most frequent first. */
  public Frame valueCounts(String... columns) {
    return grouped(columns.length == 0 ? schema().names() : List.of(columns))
        .agg(Quire.count())
        .sort(Quire.desc("count"));
  }

  /**
   * Stacks these columns, one after another, into {@code name} and {@code value}. Others repeat.
   */
  public Frame unpivot(String... columns) {
    return unpivot(List.of(columns), "name", "value");
  }

  /** As {@link #unpivot(String...)}, with other names for the two new columns. */
  public Frame unpivot(List<String> columns, String name, String value) {
    return next(
        Unpivot.of(table(), List.copyOf(columns), name, value), "unpivot", columns, name, value);
  }

  /**
   * Returns a row for each column, with its type, its counts of values, nulls and distinct values,
   * its least and greatest value as text, and for numbers the mean, deviation, median and a
   * histogram.
   */
  public Frame describe() {
    return next(Description.of(this), "describe");
  }

  /** Fits a {@link OneHot} encoder on these columns, which it reads at once, and applies it. */
  public Frame oneHot(String... columns) {
    return OneHot.fit(this, columns).apply(this);
  }

  /** Fits a {@link MinMax} scaler on these columns, or on all numeric ones, and applies it. */
  public Frame minMax(String... columns) {
    return MinMax.fit(this, columns).apply(this);
  }

  /** Fits a {@link StandardScaler} on these columns, or on all numeric ones, and applies it. */
  public Frame standardize(String... columns) {
    return StandardScaler.fit(this, columns).apply(this);
  }

  /**
   * Copies the rows into records, matching components to columns by name. A number is converted as
   * by {@link Expr#cast}, and null in a primitive component is an error.
   */
  public <R extends Record> List<R> toRecords(Class<R> type) {
    return Records.toList(table(), type);
  }

  /** Returns the rows in a random order, which depends only on the seed and on their number. */
  public Frame shuffle(long seed) {
    return next(new Shuffle(table(), seed).all(), "shuffle", seed);
  }

  /** Returns {@code count} different rows at random, or all if there are fewer, in their order. */
  public Frame sample(int count, long seed) {
    return next(
        new Shuffle(table(), seed).first(size -> Math.min(size, count)),
        "sample",
        checkCount(count),
        seed);
  }

  /** As {@link #sample}, with a fraction of the rows, rounded to the nearest number. */
  public Frame sampleFraction(double fraction, long seed) {
    return next(
        new Shuffle(table(), seed).first(share(fraction)), "sampleFraction", fraction, seed);
  }

  /** Returns {@link #sampleFraction} to train on, and all other rows to test on, each in order. */
  public Join<Frame, Frame> trainTestSplit(double trainFraction, long seed) {
    return Join.of(
        sampleFraction(trainFraction, seed),
        next(
            new Shuffle(table(), seed).rest(share(trainFraction)),
            "withoutSample",
            trainFraction,
            seed));
  }

  /** Returns consecutive slices of {@code rows} rows, of which the last may be shorter. */
  public Series<Frame> batches(int rows) {
    if (rows < 1) {
      throw new QuireException("A batch has at least one row, not " + rows);
    }
    return Series.of(
        (int) ((size() + (rows - 1L)) / rows),
        i -> slice(i * rows, (int) Math.min(size(), (i + 1L) * rows)));
  }

  /** Returns an index for repeated look-ups by these columns. */
  public KeyIndex index(String... keys) {
    return new KeyIndex(this, List.of(keys));
  }

  /** Copies numbers and BOOLs into an array for each row. A null is an error. */
  public double[][] toDoubles() {
    return new NumberGrid(table()).rows();
  }

  /** Copies numbers and BOOLs into one array, row after row. A null is an error. */
  public float[] toFloats() {
    return new NumberGrid(table()).floats();
  }

  /** Computes every cell now, into the heap or into scratch. The result is a source of its own. */
  public Frame materialize() {
    return of(Materializer.table(table()));
  }

  /** Replaces a file or a URL atomically, in the format of its extension. */
  public void write(String location) {
    Formats.write(table(), location);
  }

  /** Replaces a file atomically, in the format of its extension. */
  public void write(Path file) {
    Formats.write(table(), file);
  }

  /** Replaces a file or a URL atomically, in a format. */
  public void write(String location, Format format) {
    Formats.write(table(), location, format);
  }

  /** Replaces a file atomically, in a format. */
  public void write(Path file, Format format) {
    Formats.write(table(), file, format);
  }

  /**
   * Replaces a folder with a file for each combination of the keys' values, as in {@code
   * year=2024/month=1/part-0.parquet}. If that fails, the old folder is untouched.
   */
  public void writePartitioned(String folder, Format format, String... keys) {
    Formats.writePartitioned(this, folder, format, keys);
  }

  /** As {@link #writePartitioned(String, Format, String...)}. */
  public void writePartitioned(Path folder, Format format, String... keys) {
    Formats.writePartitioned(this, folder, format, keys);
  }

  /** Returns a SHA-256 of the names, types and values. A volume has it stored. */
  public String digest() {
    return Digests.of(table());
  }

  /** Returns whether another table has the same names, types and values, in the same order. */
  public boolean contentEquals(Cursor other) {
    return schema().names().equals(other.schema().names())
        && schema().types().equals(other.schema().types())
        && size() == other.size()
        && digest().equals(Digests.of(Table.of(other)));
  }

  /** Returns this frame as an expression whose leaves are the digests of its sources. */
  public String explain() {
    return term.toString();
  }

  /**
   * Returns what will run when this frame is read: an operator on each line, with the rows that it
   * is expected to give, and the columns that each source is asked for. To order joins it samples
   * their sources, and computes those that are used twice. The text may change between releases.
   */
  public String plan() {
    return Profile.plan(query);
  }

  /**
   * Computes every cell, and returns a row for each operator of the {@link #plan}: its rows, the
   * milliseconds and the bytes that it took, and the blocks that it skipped.
   */
  public Frame profile() {
    return of(Profile.run(query));
  }

  /**
   * Stores this frame in a folder under the digest of {@link #explain}, or opens what the same
   * chain over the same data has stored there before.
   *
   * @throws QuireException if the chain has a lambda, which has no name to be stored under
   */
  public Frame cache(Path folder) {
    if (term.hasLambda()) {
      throw new QuireException(
          "This chain has a lambda, so it has no name to be cached under; give it one with cache(folder, key), and change the key when the lambda changes");
    }
    return cache(folder, "");
  }

  /** As {@link #cache(Path)}, with a key that stands for the chain's lambdas. */
  public Frame cache(Path folder, String key) {
    return new Frame(
        Query.of("Scan", ResultCache.open(folder, table(), term, key), List.of()),
        term.hasLambda() ? term.step("cache", key) : term);
  }

  /** Prints the types, the shape, and the first and last rows. */
  public void show() {
    System.out.println(Render.text(table()));
  }

  /** Prints up to {@code rows} rows, half from each end. */
  public void show(int rows) {
    System.out.println(toText(rows));
  }

  /** Returns what {@link #show(int)} prints. */
  public String toText(int rows) {
    return Render.text(table(), checkCount(rows));
  }

  /** Returns up to {@code rows} rows as a Markdown table. */
  public String toMarkdown(int rows) {
    return Render.markdown(table(), checkCount(rows));
  }

  /** Returns up to {@code rows} rows as an HTML table. */
  public String toHtml(int rows) {
    return Render.html(table(), checkCount(rows));
  }

  /** Returns the first rows if they are at hand, and otherwise the schema. It never computes. */
  @Override
  public String toString() {
    return Render.summary(Executor.table(query));
  }

  static int checkCount(int count) {
    if (count < 0) {
      throw new QuireException("A number of rows cannot be negative: " + count);
    }
    return count;
  }

  Pivot pivotOf(String... keys) {
    if (keys.length == 0) {
      throw new QuireException("A pivot needs at least one key to make its columns of");
    }
    return new Pivot(grouped(List.of(keys)).groups());
  }

  /** Returns the rows to read. Frames that are made from this one will start from them. */
  Table table() {
    return table(query);
  }

  private static Table table(Query query) {
    query.markRead();
    return Executor.table(query);
  }

  /**
   * Returns the frame of a table that a verb, which the optimiser has no rules for, made of this
   * one's.
   */
  Frame derived(String verb, Table result, Term text) {
    return new Frame(
        Query.of(Character.toUpperCase(verb.charAt(0)) + verb.substring(1), result, List.of(query)),
        text);
  }

  Frame next(Table result, String verb, @Nullable Object... arguments) {
    return derived(verb, result, term.step(verb, arguments));
  }

  private Frame next(Query result, String verb, @Nullable Object... arguments) {
    return new Frame(result, term.step(verb, arguments));
  }

  private Query project(Function<Projection, List<Output>> columns) {
    Projection projection = new Projection(query);
    return projection.select(columns.apply(projection));
  }

  private List<Output> columnsOrAll(String... names) {
    return names.length == 0
        ? query.heading().columns()
        : Stream.of(names).map(query.heading()::column).toList();
  }

  private static IntUnaryOperator share(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new QuireException("A fraction of the rows lies from 0 to 1, not at " + fraction);
    }
    return size -> (int) Math.round(fraction * size);
  }

  private Grouped grouped(List<String> keys) {
    return new Grouped(
        this,
        keys.stream().map(query.heading()::column).toList(),
        term.step("groupBy", keys.toArray()));
  }

  private Frame together(String verb, Cursor[] others, Function<List<Query>, Query> unite) {
    List<Frame> frames = Stream.of(others).map(Frame::of).toList();
    return next(
        unite.apply(
            Stream.concat(Stream.of(this), frames.stream()).map(frame -> frame.query).toList()),
        verb,
        frames.stream().map(frame -> frame.term).toArray());
  }

  /** Joins on a condition. A full join has no kind of its own. */
  private Frame joinedOn(String verb, Cursor right, Expr condition, JoinNode.@Nullable Kind kind) {
    Frame other = of(right);
    Query renamed = Verbs.apart(query, other.query);
    Output truth =
        Scope.of(Verbs.joinOn(JoinNode.Kind.INNER, query, renamed, List.of())).bind(condition);
    truth.model().requireBool();
    List<Expression> conditions = List.of(truth.value());
    return next(
        kind == null
            ? Verbs.fullJoinOn(query, renamed, conditions)
            : Verbs.joinOn(kind, query, renamed, conditions),
        verb,
        other.term,
        condition.term);
  }

  private Frame joined(
      String verb,
      Cursor right,
      List<String> keys,
      List<String> rightKeys,
      JoinNode.Kind kind,
      Object... tolerance) {
    Frame other = of(right);
    List<Query> sides = BlankColumns.joined(query, keys, other.query, rightKeys);
    return next(
        Verbs.join(
            kind,
            sides.get(0),
            List.copyOf(keys),
            sides.get(1),
            List.copyOf(rightKeys),
            tolerance.length == 0 ? null : tolerance[0]),
        verb,
        Stream.concat(Stream.of(other.term, keys, rightKeys), Stream.of(tolerance)).toArray());
  }
}
