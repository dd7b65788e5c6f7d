package quire.io.internal.fixed;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** The field at an offset in each of some records. Its bytes are decoded whenever it is read. */
public final class RecordField extends Vector {
  /** Turns the bytes of a field into values. */
  @FunctionalInterface
  public interface Decoder {
    /** Fills a batch from the cells of the rows that a scan is on. It may change the cells. */
    void decode(Spans cells, Scan scan, Batch out);
  }

  private final RecordPlaces records;
  private final int from;
  private final int to;
  private final Decoder decoder;

  public RecordField(DataType type, RecordPlaces records, int from, int to, Decoder decoder) {
    super(type);
    this.records = records;
    this.from = from;
    this.to = to;
    this.decoder = decoder;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    decoder.decode(cells(records, scan, from, to), scan, out);
    return out;
  }

  /** Returns the bytes of a field, which are valid until the scan is asked for another. */
  static Spans cells(RecordPlaces records, Scan scan, int from, int to) {
    Spans cells = scan.state(records, Spans.class, Spans::new);
    return records
        .region()
        .guard(
            () -> {
              records.cut(scan, from, to, cells);
              return cells;
            });
  }

  @Override
  public boolean isAtHand() {
    return true;
  }
}
