package quire.core.internal.vector;

import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;

/** A computed column, kept in a {@link Store}. */
public final class Stored extends Blocks {
  private final Run[] runs;
  private final @Nullable Dictionary dictionary;

  /** Creates a column of consecutive runs. */
  public Stored(DataType type, List<Run> runs) {
    this(type, runs, null);
  }

  /**
   * Creates a column of runs that all have codes into one dictionary of distinct entries, if it is
   * given.
   */
  public Stored(DataType type, List<Run> runs, @Nullable Dictionary dictionary) {
    super(type, Layout.of(runs.size(), block -> runs.get(block).size()));
    this.runs = runs.toArray(Run[]::new);
    this.dictionary = dictionary;
  }

  /** Joins the runs that several tasks have made, in order. */
  public static Stored of(DataType type, List<List<Run>> pieces) {
    return new Stored(type, pieces.stream().flatMap(List::stream).toList());
  }

  /** Stores {@code size} slots, none of them null or text. */
  public static Stored ofSlots(DataType type, int size, IntToLongFunction slots) {
    try (Store store = new Store()) {
      ColumnBuilder builder = new ColumnBuilder(type, store);
      for (int i = 0; i < size; i++) {
        builder.add(slots.applyAsLong(i));
      }
      return builder.build();
    }
  }

  public int size() {
    return layout().rows();
  }

  /** Returns the slot of one row, which must not be null, FLOAT or text. */
  public long slot(int row) {
    int block = layout().partOf(row);
    return runs[block].slot(row - layout().start(block));
  }

  @Override
  protected Run run(int block) {
    return runs[block];
  }

  @Override
  protected Zone blockZone(int block) {
    return runs[block].zone();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }
}
