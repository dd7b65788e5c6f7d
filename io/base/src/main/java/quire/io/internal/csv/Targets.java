package quire.io.internal.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Names;
import quire.core.internal.data.Types;
import quire.core.internal.data.WrittenFields;
import quire.core.internal.function.text.Codes;
import quire.core.internal.function.text.DecimalMarks;
import quire.core.internal.function.text.Inference;
import quire.core.internal.function.text.OddCells;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.Spelling;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Written;
import quire.io.internal.Headers;
import quire.io.internal.outline.Line;

/** The columns that are wanted from some inputs, and what their values have shown so far. */
final class Targets {
  // A place is the number of an input above an offset in it.
  private static final int OFFSET_BITS = 44;

  final List<String> names;
  final List<Inference> columns = new ArrayList<>();
  private final List<int[]> positions = new ArrayList<>();
  private final List<Input> inputs;
  private final CsvOptions options;
  private final int[] given;
  // The columns that have text in a line that was left out.
  private final BitSet labelled = new BitSet();
  private final int doubtful;
  private volatile boolean doubtfulIsUsed;

  Targets(List<Input> inputs, CsvOptions options, Memory.Lease room) {
    this.inputs = inputs;
    this.options = options;
    Input first = inputs.get(0);
    Set<String> known =
        Headers.union(inputs.stream().map(Input::names).toList(), i -> inputs.get(i).source().name);
    options
        .mentioned()
        .filter(name -> !known.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw Names.unknown("column", name, known);
            });
    names = options.columns.isEmpty() ? List.copyOf(known) : options.columns;
    boolean all = options.columns.isEmpty();
    doubtful = all && first.unnamedLast(options) ? first.names().size() - 1 : -1;
    inputs.forEach(input -> positions.add(locate(input, first)));

    LongFunction<String> where =
        place -> inputs.get((int) (place >> OFFSET_BITS)).where(place & ((1L << OFFSET_BITS) - 1));
    Map<Spelling, List<Reading>> inferred = new HashMap<>();
    Once<Boolean> comma = new Once<>(() -> marksInSamples(name -> true).isComma());
    for (String name : names) {
      Spelling spelling = options.spelling(name);
      DataType type = options.types.getOrDefault(name, options.otherTypes);
      List<Reading> readings =
          type == null
              ? inferred.computeIfAbsent(spelling, Readings::inferred)
              : options.badLines == null
                  ? Readings.of(type, spelling)
                  : lineByLine(type, spelling, comma);
      columns.add(
          new Inference(name, Inference.coded(readings, new Codes(room)), spelling.nulls(), where));
    }
    for (int i = 0; i < inputs.size(); i++) {
      int[] own = positions.get(i);
      for (Line line : inputs.get(i).leftOut()) {
        IntStream.range(0, own.length)
            .filter(column -> own[column] >= 0 && line.hasTextAt(own[column]))
            .forEach(labelled::set);
      }
    }
    given = IntStream.range(0, names.size()).filter(i -> columns.get(i).isGiven()).toArray();
  }

  /**
   * Returns the readings of a given type where each line is judged alone, so by plain spellings.
   */
  private static List<Reading> lineByLine(DataType type, Spelling spelling, Once<Boolean> comma) {
    if (Types.isExact(type)) {
      return List.of(
          Reading.of(
              type,
              spelling.decimalMark() == 0 && comma.get()
                  ? spelling.withDecimalMark(',')
                  : spelling));
    }
    return Readings.of(type, spelling).stream().filter(reading -> !reading.isLoose()).toList();
  }

  /** Returns the decimal marks that the first rows of some columns prove. */
  private DecimalMarks marksInSamples(Predicate<String> wanted) {
    DecimalMarks marks = new DecimalMarks();
    for (Input input : inputs) {
      IntStream.range(0, input.names().size())
          .filter(column -> wanted.test(input.names().get(column)))
          .forEach(
              column ->
                  marks.add(
                      input.sample().stream().map(line -> line.cell(column).strip()).toList()));
    }
    return marks;
  }

  /** Settles the decimal mark for the whole table, which may make slabs stale. */
  void shareMarks() {
    Set<String> read = Set.copyOf(names);
    DecimalMarks.share(columns, () -> marksInSamples(name -> !read.contains(name)));
  }

  /** Returns the position in an input of each wanted column, or -1 where it lacks one. */
  private int[] locate(Input input, Input first) {
    Map<String, Integer> own = new HashMap<>();
    input.names().forEach(name -> own.put(name, own.size()));
    if (first.names().stream().noneMatch(own::containsKey)) {
      throw new QuireException(
          "Cannot read the files as one table: %s has the columns %s, but %s has %s"
              .formatted(
                  first.source().name,
                  Names.list(first.names()),
                  input.source().name,
                  Names.list(input.names())));
    }
    return names.stream().mapToInt(name -> own.getOrDefault(name, -1)).toArray();
  }

  /** Makes problems of the rows with a value that is not of its given type. */
  void rejectMisfits(int input, Block block, Batch spare) {
    block.reject(
        row -> {
          for (int column : given) {
            Spans cells = block.column(positions.get(input)[column]);
            if (!columns.get(column).fits(cells, row, spare)) {
              return columns.get(column).misfit(cells, row);
            }
          }
          return null;
        });
  }

  /** Reads the values of a block into a slab. */
  void convert(int input, Block block, Batch batch, Slab.Builder slab) {
    IntToLongFunction places = row -> ((long) input << OFFSET_BITS) | block.offset(row);
    slab.start(columns.size());
    for (int column = 0; column < columns.size(); column++) {
      Spans cells = block.column(positions.get(input)[column]);
      int reading = columns.get(column).read(cells, places, batch);
      slab.add(column, columns.get(column).reading(reading), reading, batch);
      if (reading != Inference.ANY && keepsText(column, columns.get(column).reading(reading))) {
        Reading.TEXT.read(cells, options.spelling.nulls(), batch);
        slab.addText(column, batch);
      }
      for (int i = 0; column == doubtful && !doubtfulIsUsed && i < cells.count; i++) {
        if (Spans.from(cells.get(i)) != Spans.to(cells.get(i))) {
          doubtfulIsUsed = true;
        }
      }
    }
  }

  /** Returns whether a column read plainly, with all its lines, would have been text. */
  private boolean keepsText(int column, Reading reading) {
    return (reading.isLoose() || labelled.get(column))
        && !columns.get(column).isGiven()
        && !reading.type().equals(DataType.STRING);
  }

  boolean isStale(Slab slab) {
    return IntStream.range(0, columns.size())
        .anyMatch(column -> columns.get(column).isStale(slab.reading(column)));
  }

  /**
   * Returns the table of slabs, none of which is stale.
   *
   * @param offsets gives where a row of a slab starts in its input
   */
  Table table(List<Slab> slabs, ToLongBiFunction<Slab, Integer> offsets) {
    boolean keep = (long) slabs.size() * names.size() < Caller.budget() / 512;
    List<List<Slab>> pieces = Pieces.divide(slabs, Slab::rows);
    return Pieces.join(
        pieces.stream().map(some -> piece(some, offsets, keep, pieces.size() == 1)).toList());
  }

  /** A note about a column's odd cells is true only if the piece is the {@code whole} table. */
  private Table piece(
      List<Slab> slabs, ToLongBiFunction<Slab, Integer> offsets, boolean keep, boolean whole) {
    Layout layout = Layout.of(slabs.size(), slab -> slabs.get(slab).rows());
    IntFunction<String> where =
        row -> {
          int part = layout.partOf(row);
          Input input = inputs.get(slabs.get(part).input());
          long offset = offsets.applyAsLong(slabs.get(part), row - layout.start(part));
          return inputs.size() == 1 ? "line " + input.line(offset) : input.where(offset);
        };
    List<Field> fields = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      if (column != doubtful || doubtfulIsUsed) {
        Inference found = columns.get(column);
        Vector values = new Slab.Column(found.settle(), layout, slabs, column, false, keep);
        Field field =
            positions.get(0)[column] < 0
                ? found.field()
                : inputs.get(0).heading().describe(found.field(), positions.get(0)[column]);
        if (keepsText(column, found.settle())) {
          values =
              new Written(values, new Slab.Column(Reading.TEXT, layout, slabs, column, true, keep));
          field = WrittenFields.mark(field);
        }
        boolean leftAsText =
            field.type().equals(DataType.STRING)
                && !options.types.containsKey(field.name())
                && options.otherTypes == null;
        fields.add(
            leftAsText && whole
                ? OddCells.noted(
                    field, values, layout.rows(), options.spelling(field.name()), where)
                : field);
        vectors.add(values);
      }
    }
    return new Table(Schema.of(fields), vectors, layout.rows());
  }
}
