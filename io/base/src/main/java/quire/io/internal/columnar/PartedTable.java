package quire.io.internal.columnar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Names;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Chunks;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Parted;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Assembles the table of a file whose columns come in parts: row groups, stripes or batches. */
public final class PartedTable {
  /** The rows that settle the unit of timestamps, where a file does not state it. */
  public static final int SAMPLE_ROWS = 1 << 20;

  /** Makes something of one part. */
  @FunctionalInterface
  public interface Part<T> {
    T of(int part) throws IOException;
  }

  /**
   * A column of the file.
   *
   * @param zones what the statistics say about each part
   */
  public record Member(String name, DataType type, IntFunction<Zone> zones) {}

  private final Region file;
  private final Layout layout;
  private final Store store = new Store();

  private final UniqueNames names = new UniqueNames();
  private final List<Field> fields = new ArrayList<>();
  private final List<Vector> vectors = new ArrayList<>();

  public PartedTable(Region file, int parts, IntToLongFunction rowsOfPart) {
    this.file = file;
    for (int part = 0; part < parts; part++) {
      Damage.check(rowsOfPart.applyAsLong(part) >= 0, "a row count is negative");
    }
    layout = Layout.ofAnySize(parts, rowsOfPart);
  }

  public Layout layout() {
    return layout;
  }

  /** Returns where decoded bytes are kept. */
  public Store store() {
    return store;
  }

  /** Returns the words for a column in messages. */
  public String describe(String column) {
    return "column '" + column + "' of " + file.name();
  }

  /** Returns how many of a part's rows lie among the first {@link #SAMPLE_ROWS}. */
  public int sampled(int part) {
    return Math.max(0, Math.min(layout.end(part), SAMPLE_ROWS) - layout.start(part));
  }

  /** Returns whether a test holds for one of the parts that have {@link #sampled} rows. */
  public boolean anySampled(String column, Part<Boolean> test) {
    return IntStream.range(0, layout.parts())
        .anyMatch(
            part -> sampled(part) > 0 && Damage.guard(file, describe(column), () -> test.of(part)));
  }

  /** Returns the values of some columns, and of their parts, that are decoded together. */
  public DecodedParts decoded(
      List<String> columns, List<DataType> types, DecodedParts.Decoder decoder) {
    String what =
        columns.size() == 1
            ? describe(columns.get(0))
            : "columns " + Names.list(columns) + " of " + file.name();
    return new DecodedParts(file, what, layout, types, decoder);
  }

  /** Returns a column whose parts are opened on first use. */
  public Vector opened(Member member, Part<Vector> open) {
    Chunks<Vector> parts =
        new Chunks<>(
            layout.parts(), part -> Damage.guard(file, describe(member.name), () -> open.of(part)));
    Once<List<Zone>> zones =
        new Once<>(
            () ->
                IntStream.range(0, layout.parts())
                    .mapToObj(p -> sensible(() -> member.zones.apply(p)))
                    .toList());
    return new Concat(member.type, () -> layout, parts) {
      @Override
      protected Zone partZone(int part, int row, boolean open) {
        return zones.get().get(part);
      }
    };
  }

  /**
   * Returns a column without statistics, given a lazy vector for any part, even if there is none.
   */
  public Vector joined(String name, IntFunction<Vector> parts) {
    return opened(new Member(name, parts.apply(0).type(), part -> Zone.UNKNOWN), parts::apply);
  }

  /** Adds a column to the table. */
  public void add(String name, Vector column) {
    fields.add(Field.of(names.claim(name), column.type()));
    vectors.add(column);
  }

  /** Returns a column that is refused when it is read, so that the others stay within reach. */
  public Vector refused(String name, String type) {
    return opened(
        new Member(name, DataType.BINARY, part -> Zone.UNKNOWN),
        part -> {
          throw unsupported(type);
        });
  }

  /** Returns the error for reading a column whose type has no counterpart. */
  public static Damage unsupported(String type) {
    return new Damage("the type " + type + " is not supported; drop it to read the other columns");
  }

  public Table build() {
    Extent rows = Tuning.isLarge(layout.total()) ? Parted.of(layout) : Extent.of(layout.rows());
    return new Table(Schema.of(fields), vectors, rows);
  }

  /** Returns the zone between the two values of a batch, or no bounds if they are out of order. */
  public static Zone between(DataType type, Batch bounds, boolean nulls, boolean mayHaveNaN) {
    if (Slots.isText(type)) {
      byte[] lower = bounds.dictionary.copy(bounds.code(0));
      byte[] upper = bounds.dictionary.copy(bounds.code(1));
      boolean ordered = Arrays.compareUnsigned(lower, upper) <= 0;
      return ordered ? Zone.ofText(nulls, lower, upper) : Zone.UNKNOWN;
    }
    long min = bounds.values[0];
    long max = bounds.values[1];
    if (type.isFloating()) {
      if (!(bounds.real(0) <= bounds.real(1))) {
        return Zone.UNKNOWN;
      }
      min = Slots.orderKey(min);
      max = Slots.orderKey(mayHaveNaN ? Slots.bits(Double.NaN) : max);
    }
    return min <= max ? Zone.of(nulls, min, max) : Zone.UNKNOWN;
  }

  /** Statistics that make no sense say nothing. The values may still be readable. */
  static Zone sensible(Supplier<Zone> statistics) {
    try {
      return statistics.get();
    } catch (Damage | ArithmeticException | NumberFormatException e) {
      return Zone.UNKNOWN;
    }
  }
}
