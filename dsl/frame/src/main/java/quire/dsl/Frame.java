package quire.dsl;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.exec.Executor;
import quire.core.internal.operator.reshape.Shuffle;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Projection;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.SetVerbs;
import quire.core.internal.plan.Verbs;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Frames;
import quire.dsl.internal.NumberGrid;
import quire.dsl.internal.Term;
import quire.dsl.internal.records.FromRecords;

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
public final class Frame extends SpaceVerbs.Layer implements Cursor {
  static {
    Frames.open(new Frames.Access(frame -> frame.query, frame -> frame.term, Frame::new));
  }

  Frame(Query query, Term term) {
    super(query, term);
  }

  @Override
  Frame self() {
    return this;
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

  /**
   * Returns a copy of some records, with a column for each component. An enum or a UUID becomes
   * text, a Duration its seconds, a time with a zone an INSTANT, and an empty Optional null.
   * Collections, arrays and maps become lists, and records structs.
   */
  public static <R extends Record> Frame ofRecords(Class<R> type, Iterable<? extends R> records) {
    return of(FromRecords.toTable(type, records));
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
  public int size() {
    return Executor.table(query).size();
  }

  /** Returns the number of rows, also where they are more than {@link #size} can give. */
  public long rowCount() {
    return Executor.rowCount(query);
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
    return next(Pieces.tail(table(), checkCount(count)), "tail", count);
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
    return next(Pieces.reverse(table()), "reverse");
  }

  /** Keeps the rows where a condition is true, not false or null. */
  public Frame filter(Expr condition) {
    List<Output> truths = Scope.of(query).bind(List.of(condition));
    truths.forEach(truth -> truth.model().requireBool());
    return next(Verbs.filter(query, Output.values(truths)), "filter", condition.term);
  }

  /** Keeps the rows that a test accepts. It may be called from several threads at once. */
  public Frame filter(Predicate<? super Row> test) {
    return next(Pieces.map(table(), rows -> Filter.of(rows, test)), "filter", Term.LAMBDA);
  }

  /** Keeps the first row with each combination of these columns, or of all if none is named. */
  public Frame distinct(String... columns) {
    return next(
        SetVerbs.distinct(query, Output.values(columnsOrAll(columns))),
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

  /** Keeps the rows with no null in these columns, or in any if none is named. NaN is not null. */
  public Frame dropNulls(String... columns) {
    List<Expression> present =
        columnsOrAll(columns).stream().map(column -> Call.of("isNotNull", column.value())).toList();
    return next(Verbs.filter(query, present), "dropNulls", (Object[]) columns);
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

  private static LongUnaryOperator share(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new QuireException("A fraction of the rows lies from 0 to 1, not at " + fraction);
    }
    return size -> Math.round(fraction * (double) size);
  }
}
