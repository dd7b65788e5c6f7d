package quire.io.internal.fixed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.WrittenFields;
import quire.core.internal.function.text.DecimalMarks;
import quire.core.internal.function.text.Inference;
import quire.core.internal.function.text.OddCells;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.Spelling;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Written;
import quire.io.internal.TextSource;
import quire.io.internal.Utf8;

/** Maps fixed-width text. Fields of no given type are read once at the start, to find theirs. */
public final class FixedReader {
  private final TextSource source;
  private final List<RecordPlaces> pieces;
  private final FixedOptions options;

  /** The rows of a piece that one task reads. */
  private record Stretch(RecordPlaces records, int from, int to) {}

  private FixedReader(TextSource source, List<RecordPlaces> pieces, FixedOptions options) {
    this.source = source;
    this.pieces = pieces;
    this.options = options;
  }

  public static Table read(Path file, FixedOptions options) throws IOException {
    options.check();
    TextSource opened = TextSource.of(file, options.charset);
    Region region = opened.region();
    if (region.size() == 0) {
      throw new QuireException("Cannot read " + file + ": it is empty");
    }
    TextSource mapped =
        new TextSource(region, opened.start)
            .withoutLast(Objects.requireNonNullElse(options.skipFooter, 0));
    long start =
        mapped.skip(
            (int) Math.min(Integer.MAX_VALUE, options.skipLines + (options.hasHeader() ? 1L : 0)));
    List<RecordPlaces> records = Lines.of(mapped, start, region, options);
    Margins margins = new Margins(mapped, records, options);
    if (!margins.leftOut.isEmpty()) {
      records = Lines.of(mapped.upTo(margins.end), margins.start, region, options);
    }
    return new FixedReader(mapped, records, options).table(margins);
  }

  private Table table(Margins margins) {
    List<FixedOptions.Slot> slots = options.fields;
    Map<FixedOptions.Slot, Inference> inferred = new LinkedHashMap<>();
    DecimalMarks marks = new DecimalMarks();
    List<List<String>> samples = new ArrayList<>();
    for (FixedOptions.Slot slot : slots) {
      int position = samples.size();
      samples.add(margins.sample.stream().map(line -> line.cell(position)).toList());
      if (slot.type() == null) {
        inferred.put(slot, inference(slot, Readings.inferred(options.spelling(slot.name()))));
      } else if (slot.type().isNumeric()) {
        marks.add(samples.get(position));
      }
    }
    inferred.forEach(this::survey);
    List<Inference> columns = List.copyOf(inferred.values());
    DecimalMarks.share(columns, () -> marks);
    inferred.forEach(
        (slot, inference) -> {
          if (inference.hasRestarted()) {
            survey(slot, inference);
          }
        });
    boolean comma = marks.addAll(columns).isComma();
    return Pieces.join(
        pieces.stream().map(records -> piece(records, margins, inferred, samples, comma)).toList());
  }

  private Table piece(
      RecordPlaces records,
      Margins margins,
      Map<FixedOptions.Slot, Inference> inferred,
      List<List<String>> samples,
      boolean comma) {
    List<Field> fields = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    for (FixedOptions.Slot slot : options.fields) {
      Inference found = inferred.get(slot);
      Reading reading =
          found != null ? found.settle() : given(slot, samples.get(fields.size()), comma);
      Vector values = vector(records, slot, reading);
      Field field = found != null ? found.field() : Field.of(slot.name(), reading.type());
      int position = fields.size();
      boolean labelled = margins.leftOut.stream().anyMatch(line -> line.hasTextAt(position));
      if (found != null
          && (reading.isLoose() || labelled)
          && !reading.type().equals(DataType.STRING)) {
        values = new Written(values, vector(records, slot, Reading.TEXT));
        field = WrittenFields.mark(field);
      }
      fields.add(
          found != null && reading.type().equals(DataType.STRING) && pieces.size() == 1
              ? OddCells.noted(
                  field,
                  values,
                  records.count(),
                  options.spelling(slot.name()),
                  row -> "line " + source.lineAt(records.offset(row)))
              : field);
      vectors.add(values);
    }
    return new Table(Schema.of(fields), vectors, records.count());
  }

  /** Returns the reading of a field of a given type, whose first rows show its spelling. */
  private Reading given(FixedOptions.Slot slot, List<String> sample, boolean comma) {
    Spelling spelling = options.spelling(slot.name());
    return Readings.given(
        requireNonNull(slot.type()),
        comma && spelling.decimalMark() == 0 ? spelling.withDecimalMark(',') : spelling,
        sample);
  }

  private Vector vector(RecordPlaces records, FixedOptions.Slot slot, Reading reading) {
    Inference values = inference(slot, List.of(reading));
    return new RecordField(
        reading.type(),
        records,
        slot.from(),
        slot.to(),
        (cells, scan, out) -> decode(records, slot, values, cells, scan, out));
  }

  /** Reads a field until one reading has fitted all of it. */
  private void survey(FixedOptions.Slot slot, Inference inference) {
    List<Stretch> parts = new ArrayList<>();
    for (RecordPlaces records : pieces) {
      Layout blocks = Layout.blocks(records.count());
      for (int block = 0; block < blocks.parts(); block++) {
        parts.add(new Stretch(records, blocks.start(block), blocks.end(block)));
      }
    }
    int[] used = new int[parts.size()];
    for (int[] due = IntStream.range(0, used.length).toArray(); due.length > 0; ) {
      int[] tasks = due;
      Parallel.forEach(
          "finding types",
          tasks.length,
          task -> used[tasks[task]] = survey(slot, inference, parts.get(tasks[task])));
      inference.endFirstPass();
      due = IntStream.range(0, used.length).filter(part -> inference.isStale(used[part])).toArray();
    }
    inference.endFirstPass();
  }

  /** Reads a part of a field, and returns the earliest reading that it used. */
  private int survey(FixedOptions.Slot slot, Inference inference, Stretch part) {
    Batch batch = new Batch();
    int earliest = Inference.ANY;
    for (Scan scan = new Scan().over(part.from, part.to); scan.next(); ) {
      Spans cells = RecordField.cells(part.records, scan, slot.from(), slot.to());
      int reading = decode(part.records, slot, inference, cells, scan, batch);
      earliest = earliest == Inference.ANY ? reading : earliest;
    }
    return earliest;
  }

  private Inference inference(FixedOptions.Slot slot, List<Reading> readings) {
    return new Inference(slot.name(), readings, options.spelling.nulls(), this::where);
  }

  private int decode(
      RecordPlaces records,
      FixedOptions.Slot slot,
      Inference values,
      Spans cells,
      Scan scan,
      Batch out) {
    for (int i = 0; i < cells.count; i++) {
      long cell = Spans.trim(cells.data, cells.get(i));
      cells.cells[i] = cell;
      if (!Utf8.isWhole(cells.data, Spans.from(cell), Spans.to(cell))) {
        throw new QuireException(
            "Cannot read %s: column '%s' starts or ends inside a character. Set inBytes to false"
                .formatted(where(records.offset(scan.row(i))), slot.name()));
      }
    }
    return values.read(cells, i -> records.offset(scan.row(i)), out);
  }

  private String where(long offset) {
    return "line " + source.lineAt(offset) + " of " + source.name;
  }
}
