package quire.io.internal.fixed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.function.text.Inference;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.Spelling;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.TextSource;
import quire.io.internal.Utf8;

/** Maps fixed-width text. Fields of no given type are read once at the start, to find theirs. */
public final class FixedReader {
  private final TextSource source;
  private final RecordPlaces records;
  private final FixedOptions options;

  private FixedReader(TextSource source, RecordPlaces records, FixedOptions options) {
    this.source = source;
    this.records = records;
    this.options = options;
  }

  public static Table read(Path file, FixedOptions options) throws IOException {
    options.check();
    TextSource opened = TextSource.of(file, options.charset);
    Region region = opened.region();
    if (region.size() == 0) {
      throw new QuireException("Cannot read " + file + ": it is empty");
    }
    TextSource mapped = new TextSource(region, opened.start);
    FixedReader reader = new FixedReader(mapped, Lines.of(mapped, region, options), options);
    List<Reading> readings = options.fields.stream().map(reader::reading).toList();
    List<Field> fields = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    for (FixedOptions.Slot slot : options.fields) {
      Reading reading = readings.get(fields.size());
      Inference values = reader.inference(slot, List.of(reading));
      fields.add(Field.of(slot.name(), reading.type()));
      vectors.add(
          new RecordField(
              reading.type(),
              reader.records,
              slot.from(),
              slot.to(),
              (cells, scan, out) -> reader.decode(slot, values, cells, scan, out)));
    }
    return new Table(Schema.of(fields), vectors, reader.records.count());
  }

  private Reading reading(FixedOptions.Slot slot) {
    Spelling spelling = options.spelling(slot.name());
    if (slot.type() != null) {
      return Reading.of(slot.type(), spelling);
    }
    Inference inference = inference(slot, Readings.inferred(spelling));
    Layout parts = Layout.blocks(records.count());
    int[] used = new int[parts.parts()];
    for (int[] due = IntStream.range(0, used.length).toArray(); due.length > 0; ) {
      int[] tasks = due;
      Parallel.forEach(
          "finding types",
          tasks.length,
          task -> used[tasks[task]] = survey(slot, inference, parts, tasks[task]));
      inference.endFirstPass();
      due = IntStream.range(0, used.length).filter(part -> inference.isStale(used[part])).toArray();
    }
    inference.endFirstPass();
    return inference.settle();
  }

  /** Reads a part of a field, and returns the earliest reading that it used. */
  private int survey(FixedOptions.Slot slot, Inference inference, Layout parts, int part) {
    Batch batch = new Batch();
    int earliest = Inference.ANY;
    for (Scan scan = new Scan().over(parts.start(part), parts.end(part)); scan.next(); ) {
      Spans cells = RecordField.cells(records, scan, slot.from(), slot.to());
      int reading = decode(slot, inference, cells, scan, batch);
      earliest = earliest == Inference.ANY ? reading : earliest;
    }
    return earliest;
  }

  private Inference inference(FixedOptions.Slot slot, List<Reading> readings) {
    return new Inference(slot.name(), readings, options.spelling.nulls(), this::where);
  }

  private int decode(FixedOptions.Slot slot, Inference values, Spans cells, Scan scan, Batch out) {
    for (int i = 0; i < cells.count; i++) {
      long cell = Spans.trim(cells.data, cells.get(i));
      cells.cells[i] = cell;
      if (!Utf8.isWhole(cells.data, Spans.from(cell), Spans.to(cell))) {
        throw new QuireException(
            "Cannot read %s: column '%s' starts or ends inside a character. Set inBytes to false"
                .formatted(where(scan.row(i)), slot.name()));
      }
    }
    return values.read(cells, scan::row, out);
  }

  private String where(long row) {
    return "line " + source.lineAt(records.offset((int) row)) + " of " + source.name;
  }
}
