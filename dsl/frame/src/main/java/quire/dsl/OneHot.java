package quire.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.operator.reshape.Indicators;
import quire.core.internal.operator.reshape.ListIndicators;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Turns a column into a BYTE column {@code name_value} for each value that it was fitted on,
 * sorted, in the column's place. Null gives zeros. A list has a column for each element, and a 1
 * for every one that it holds. An encoder is immutable.
 *
 * <pre>{@code
 * OneHot items = OneHot.fit(train, "item").ignoreUnseen();
 * items.apply(test);
 * }</pre>
 */
public final class OneHot {
  private static final int MOST_VALUES = 100_000;
  private static final Saved SAVED =
      new Saved(
          "OneHot 1",
          Field.of("column", DataType.STRING),
          Field.of("type", DataType.STRING),
          Field.of("indicator", DataType.STRING),
          Field.of("drop", DataType.STRING),
          Field.of("ignoreUnseen", DataType.BOOL));

  private enum Drop {
    NEITHER,
    FIRST,
    LAST
  }

  // The sorted values of each column, under its name.
  private final List<Frame> categories;
  // The columns that are lists of such values.
  private final Set<String> lists;
  private final Drop drop;
  private final boolean ignoreUnseen;

  private OneHot(List<Frame> categories, Set<String> lists, Drop drop, boolean ignoreUnseen) {
    this.lists = lists;
    this.categories = categories;
    this.drop = drop;
    this.ignoreUnseen = ignoreUnseen;
  }

  /** Reads the distinct values of some columns now. Each may have at most 100,000. */
  public static OneHot fit(Cursor data, String... columns) {
    if (columns.length == 0) {
      throw new QuireException("Name at least one column to encode");
    }
    Frame chosen = Frame.of(data).select(columns);
    Set<String> lists =
        Stream.of(columns)
            .filter(name -> chosen.schema().field(name).type().isList())
            .collect(Collectors.toSet());
    return new OneHot(
        Stream.of(columns)
            .map(
                name ->
                    sortedValues(
                        lists.contains(name)
                            ? chosen.select(name).explode(name)
                            : chosen.select(name),
                        name))
            .toList(),
        lists,
        Drop.NEITHER,
        false);
  }

  private static Frame sortedValues(Frame column, String name) {
    Frame values = column.distinct().dropNulls();
    if (values.size() > MOST_VALUES) {
      throw new QuireException(
          "Column '"
              + name
              + "' has "
              + values.size()
              + " distinct values, and one-hot encoding makes at most "
              + MOST_VALUES
              + " columns");
    }
    return values.sort(name).materialize();
  }

  /** Restores an encoder from what {@link #toFrame} gave. */
  public static OneHot fromFrame(Cursor saved) {
    List<Row> rows = SAVED.read(saved);
    Map<String, List<Row>> byColumn =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> Saved.text(row, "column"), LinkedHashMap::new, Collectors.toList()));
    List<Frame> categories = new ArrayList<>();
    Set<String> lists = new HashSet<>();
    byColumn.forEach(
        (name, own) -> {
          List<String> values =
              own.stream()
                  .filter(row -> !row.isNull("indicator"))
                  .map(row -> valueIn(Saved.text(row, "indicator"), name))
                  .toList();
          DataType type = DataType.parse(Saved.text(own.get(0), "type"));
          if (type.isList()) {
            lists.add(name);
            type = type.element();
          }
          categories.add(
              sortedValues(
                  Frame.of(Column.of(name, DataType.STRING, values))
                      .with(Quire.col(name).cast(type)),
                  name));
        });
    String dropped = Saved.text(rows.get(0), "drop");
    Drop drop =
        Stream.of(Drop.values())
            .filter(each -> each.name().equals(dropped))
            .findFirst()
            .orElseThrow(
                () ->
                    Names.unknown(
                        "drop option", dropped, Stream.of(Drop.values()).map(Drop::name).toList()));
    return new OneHot(categories, lists, drop, rows.get(0).getBoolean("ignoreUnseen"));
  }

  private static String valueIn(String indicator, String column) {
    if (!indicator.startsWith(column + "_")) {
      throw new QuireException(
          "The saved indicator '" + indicator + "' does not belong to column '" + column + "'");
    }
    return indicator.substring(column.length() + 1);
  }

  /** Returns this without a column for the first value, which then gives zeros. */
  public OneHot dropFirst() {
    return new OneHot(categories, lists, Drop.FIRST, ignoreUnseen);
  }

  /** Returns this without a column for the last value, which then gives zeros. */
  public OneHot dropLast() {
    return new OneHot(categories, lists, Drop.LAST, ignoreUnseen);
  }

  /** Returns this with zeros for a value that it was not fitted on, instead of an error. */
  public OneHot ignoreUnseen() {
    return new OneHot(categories, lists, drop, true);
  }

  /** Encodes a table, lazily. */
  public Frame apply(Cursor data) {
    return changed(Frame.of(data), this::encoded, "oneHot");
  }

  private Table encoded(Table table) {
    Map<String, List<Named>> changes = new HashMap<>();
    for (Frame values : categories) {
      List<String> names = kept(indicators(values));
      Named column = Named.in(table, nameOf(values));
      Extent rows = table.extent();
      List<Vector> vectors =
          kept(
              lists.contains(column.name())
                  ? ListIndicators.of(column, rows, values.table(), ignoreUnseen)
                  : Indicators.of(column, rows, values.table(), ignoreUnseen));
      changes.put(
          nameOf(values),
          IntStream.range(0, names.size())
              .mapToObj(i -> Named.of(names.get(i), vectors.get(i)))
              .toList());
    }
    return replace(table, changes, List.of());
  }

  /**
   * Turns indicator columns back into values, lazily. Zeros give the dropped value, or else null. A
   * row with anything but zeros and a single 1 is an error, unless the column was a list, which
   * gets every value that is not 0.
   */
  public Frame invert(Cursor encoded) {
    return changed(Frame.of(encoded), this::decoded, "invertOneHot");
  }

  private Table decoded(Table table) {
    Map<String, List<Named>> changes = new HashMap<>();
    List<Named> unplaced = new ArrayList<>();
    for (Frame values : categories) {
      List<String> names = kept(indicators(values));
      int none =
          drop == Drop.NEITHER || values.isEmpty()
              ? -1
              : drop == Drop.FIRST ? 0 : values.size() - 1;
      List<Named> indicators = names.stream().map(name -> Named.in(table, name)).toList();
      int first = drop == Drop.FIRST ? 1 : 0;
      Named column =
          Named.of(
              nameOf(values),
              lists.contains(nameOf(values))
                  ? ListIndicators.invert(indicators, values.table(), first)
                  : Gather.of(values.table().vector(0), Indicators.which(indicators, first, none)));
      names.forEach(
          name -> changes.put(name, name.equals(names.get(0)) ? List.of(column) : List.of()));
      if (names.isEmpty()) {
        unplaced.add(column);
      }
    }
    return replace(table, changes, unplaced);
  }

  /** Returns this as a frame with a row for each value, to be written in any format. */
  public Frame toFrame() {
    List<List<?>> rows = new ArrayList<>();
    for (Frame values : categories) {
      DataType type = values.schema().get(0).type();
      for (String indicator :
          values.isEmpty() ? Collections.<String>singletonList(null) : indicators(values)) {
        rows.add(
            Arrays.asList(
                nameOf(values),
                (lists.contains(nameOf(values)) ? DataType.list(type) : type).toString(),
                indicator,
                drop.name(),
                ignoreUnseen));
      }
    }
    return SAVED.write(rows);
  }

  private static Table replace(
      Table table, Map<String, List<Named>> changes, List<Named> appended) {
    Stream<Named> columns =
        Named.all(table).stream()
            .flatMap(column -> changes.getOrDefault(column.name(), List.of(column)).stream());
    return Named.table(Stream.concat(columns, appended.stream()).toList(), table.extent());
  }

  private Frame changed(Frame frame, UnaryOperator<Table> change, String verb) {
    return frame.next(
        Pieces.map(frame.table(), change),
        verb,
        categories.stream().map(values -> values.term).toList(),
        drop.name(),
        ignoreUnseen);
  }

  private <T> List<T> kept(List<T> all) {
    return all.isEmpty()
        ? all
        : all.subList(drop == Drop.FIRST ? 1 : 0, all.size() - (drop == Drop.LAST ? 1 : 0));
  }

  private static String nameOf(Frame values) {
    return values.schema().get(0).name();
  }

  private static List<String> indicators(Frame values) {
    return values.column(0).stream().map(value -> nameOf(values) + "_" + Texts.of(value)).toList();
  }

  @Override
  public String toString() {
    return "OneHot "
        + Names.list(
            categories.stream().flatMap(values -> kept(indicators(values)).stream()).toList());
  }
}
