package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A window over one group whose rows are too many for one table. The function asks for its sweep in
 * each piece. The pieces are then lined up together, and each gets its share of the results.
 */
public final class LargeWindow {
  // For each piece, a table of the sweep's inputs, the rows' numbers, and what they are ordered by.
  private final List<Table> given = new ArrayList<>();
  private final List<WindowGroups.Request> requests = new ArrayList<>();

  private LargeWindow() {}

  /**
   * Returns the lazy values of each piece.
   *
   * @param function makes the same one request in every piece
   */
  public static List<Vector> of(
      List<Table> pieces, BiFunction<Table, WindowGroups, Vector> function) {
    LargeWindow window = new LargeWindow();
    Once<List<Table>> results = new Once<>(window::sweep);
    List<Vector> values = new ArrayList<>();
    long rows = 0;
    for (Table piece : pieces) {
      int place = values.size();
      long first = rows;
      Function<WindowGroups.Request, Supplier<Vector>> sweeper =
          request -> {
            window.add(request, first, piece.size());
            return () -> results.get().get(place).vector(0);
          };
      values.add(function.apply(piece, new WindowGroups(sweeper, first)));
      rows += piece.size();
    }
    return values;
  }

  private void add(WindowGroups.Request request, long first, int rows) {
    List<Vector> columns = new ArrayList<>(request.inputs());
    columns.add(Sequence.from(first));
    request.order().forEach(key -> columns.add(key.vector()));
    requests.add(request);
    given.add(table(columns, rows));
  }

  private List<Table> sweep() {
    WindowGroups.Request request = requests.get(0);
    int inputs = request.inputs().size();
    List<Boolean> descending = request.order().stream().map(SortKey::descending).toList();
    Function<Table, List<SortKey>> order =
        rows -> SortKey.of(rows.vectors().subList(inputs + 1, rows.vectors().size()), descending);
    boolean inOrder =
        overlapped(given).stream()
            .allMatch(
                rows -> Lineup.ascend(SortKey.reduce(order.apply(rows), rows.size()), rows.size()));
    List<Table> sorted = inOrder ? given : KeyRanges.sort(given, order);
    List<Table> results =
        Lineup.ofOneGroup(tracks(sorted).subList(0, inputs + 1)).sweep(request).stream()
            .map(values -> table(List.of(values), values.size()))
            .toList();
    if (!inOrder) {
      List<Table> numbered = new ArrayList<>();
      for (Table values : Pieces.like(sorted, results)) {
        Vector origins = sorted.get(numbered.size()).vector(inputs);
        numbered.add(table(List.of(values.vector(0), origins), values.size()));
      }
      results = KeyRanges.sort(numbered, rows -> List.of(SortKey.ascending(rows.vector(1))));
    }
    return Pieces.like(given, results);
  }

  private static List<Track> tracks(List<Table> tables) {
    List<Table> parts = overlapped(tables);
    Track.Spans spans = new Track.Spans(parts.stream().mapToInt(Table::size).toArray());
    return IntStream.range(0, parts.get(0).schema().size())
        .mapToObj(i -> new Track(parts.stream().map(part -> part.vector(i)).toList(), spans))
        .toList();
  }

  /** Cuts the rows into the parts of a {@link Track}. */
  private static List<Table> overlapped(List<Table> tables) {
    long rows = Pieces.rows(tables);
    List<Table> parts = new ArrayList<>();
    for (long from = 0; from < rows; from += Tuning.range()) {
      parts.add(Pieces.slice(tables, from - 1, from + Tuning.range()));
    }
    return parts;
  }

  private static Table table(List<Vector> columns, int rows) {
    return Named.table(
        IntStream.range(0, columns.size())
            .mapToObj(i -> Named.of("c" + i, columns.get(i)))
            .toList(),
        Extent.of(rows));
  }
}
