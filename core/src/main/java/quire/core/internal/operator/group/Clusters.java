package quire.core.internal.operator.group;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Columns rearranged so that each group's rows lie together, in their own order. */
public final class Clusters {
  private final Grouping grouping;
  private final Vector ids;
  private final List<Vector> columns;
  private final Once<Stored> sortedIds;
  private final Once<Stored> starts;

  /** Rearranges columns. Carry {@link Sequence#ROWS} to learn where each row came from. */
  public Clusters(Grouping grouping, List<Vector> carried) {
    this.grouping = grouping;
    List<Vector> all = Stream.concat(Stream.of(grouping.ids()), carried.stream()).toList();
    if (!grouping.isOrdered() && !Ascending.test(grouping.ids(), grouping.rows())) {
      all = Order.arrange(grouping.ids(), grouping.rows(), all);
    }
    ids = all.get(0);
    columns = all.subList(1, all.size());
    sortedIds = new Once<>(() -> Materializer.stored(ids, grouping.rows()));
    starts =
        new Once<>(
            () -> {
              Vector lazy =
                  new Kernel(
                      DataType.LONG,
                      (in, out) -> {
                        for (int i = 0, last = 0; i < out.size; i++) {
                          last = start(in[0].code(i), last);
                          out.values[i] = last;
                        }
                      },
                      Sequence.ROWS);
              return Materializer.vector(lazy, Layout.checkRows(grouping.count() + 1L));
            });
  }

  /** Returns the group at each position. */
  public Vector ids() {
    return ids;
  }

  /** Returns a carried column. */
  public Vector column(int index) {
    return columns.get(index);
  }

  /** Returns the first position of each group, and then the number of rows. */
  public Stored starts() {
    return starts.get();
  }

  /** Returns the first position of one group, or the number of rows for the one after the last. */
  public int start(int group, int guess) {
    if (group == 0 || group == grouping.count()) {
      return group == 0 ? 0 : grouping.rows();
    }
    Stored known = grouping.firstRows();
    if (known != null) {
      return (int) known.slot(group);
    }
    return ids == Sequence.ROWS
        ? group
        : Search.firstAbove(sortedIds.get(), group - 1L, 0, grouping.rows(), guess);
  }

  /** Divides the groups into ranges that each have about a task's rows, or one large group. */
  public Layout ranges() {
    IntArrayList cuts = IntArrayList.of(0);
    for (int group = 0; group < grouping.count(); ) {
      long row = (long) start(group, 0) + Layout.share(grouping.rows());
      long next =
          row >= grouping.rows()
              ? grouping.count()
              : new Scan().seek((int) row, 1).read(ids).values[0];
      group = (int) Math.min((long) group + Tuning.block(), Math.max(group + 1L, next));
      cuts.add(group);
    }
    return Layout.of(cuts.size() - 1, range -> cuts.getInt(range + 1) - cuts.getInt(range));
  }

  /**
   * Returns values, one for each position, in the order of the rows that they came from.
   *
   * @param origins the carried row numbers
   */
  public Vector restore(Vector origins, Vector values) {
    return origins == Sequence.ROWS
        ? values
        : Order.arrange(origins, grouping.rows(), List.of(values)).get(0);
  }
}
