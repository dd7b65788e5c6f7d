package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import quire.core.internal.data.Tuning;

/**
 * The total of a window that moves forward, in constant time per row and with no subtraction.
 *
 * <p>The window is split at a pivot. Values after it are added to one total as they enter. For each
 * position before it there is the total from there to the pivot, and when the window has left them
 * all, its end becomes the pivot. Those totals are kept for one chunk, and for the start of each
 * other chunk of one block, so a long window needs little memory. The whole portions inside it are
 * taken from a survey, so it needs little time to start in the middle of a group.
 */
final class Slider implements Measure.Measurer {
  private final Supplier<Total> create;
  private final List<Total> wholes;
  private final ColumnReader entering;
  private final ColumnReader leaving;
  private final int block;
  private final int chunk = Tuning.batch();
  private final Total none;
  private final Total one;
  private final Total back;
  private final Total result;
  private final List<Total> near = new ArrayList<>();
  // Mark k is the total up to the pivot from k chunks before marksEnd.
  private final List<Total> marks = new ArrayList<>();
  private Portion portion = new Portion(Portion.WHOLE, 0, 0, 0, 0);
  private long start;
  private long pivot;
  private long end;
  private long marksEnd;
  // The totals in near start from the position before this one, and go backwards.
  private long nearEnd;

  private Slider(Lineup rows, int inputs, Supplier<Total> create, List<Total> wholes) {
    this.create = create;
    this.wholes = wholes;
    block = rows.block;
    entering = new ColumnReader(rows.columns().subList(0, inputs));
    leaving = new ColumnReader(rows.columns().subList(0, inputs));
    none = create.get();
    one = create.get();
    back = create.get();
    result = create.get();
  }

  /** Returns the maker of sliders over the first one or two columns of a lineup. */
  static Supplier<Measure.Measurer> prepare(
      Lineup rows, Reach reach, int inputs, Supplier<Total> create) {
    List<Total> wholes =
        reach.longest <= rows.block
            ? List.of()
            : rows.survey(
                () -> {
                  Slider slider = new Slider(rows, inputs, create, List.of());
                  return portion -> {
                    Total total = create.get();
                    slider.extend(total, slider.entering, portion.first(), portion.last());
                    return total;
                  };
                });
    return () -> new Slider(rows, inputs, create, wholes);
  }

  @Override
  public void start(Portion next) {
    portion = next;
    end = 0;
  }

  @Override
  public void add(long position, long from, long to, int least, WindowOutput out) {
    Total total = slide(from, to);
    if (total.count < least || (total.count == 0 && !(total instanceof Total.Count))) {
      out.addNulls(1);
    } else {
      total.emit(out.batch, out.next());
    }
  }

  /** Moves to the positions {@code from} to {@code to} (exclusive), and returns their total. */
  private Total slide(long from, long to) {
    if (from < start || to < end || from >= end) {
      pivot = from;
      end = from;
      back.clear();
    }
    extend(back, entering, end, to);
    start = from;
    end = to;
    if (from > pivot) {
      pivot = end;
      marksEnd = from;
      nearEnd = from;
      back.clear();
    }
    if (from == pivot) {
      return back;
    }
    if (from >= nearEnd) {
      if (from >= marksEnd) {
        mark(from);
      }
      spread((int) (marksEnd - 1 - from) / chunk, from);
    }
    result.merge(near.get((int) (nearEnd - 1 - from)), back);
    return result;
  }

  /** Adds some positions to the end of a total. */
  private void extend(Total total, ColumnReader reader, long from, long to) {
    for (long position = from; position < to; ) {
      if (to - position >= block
          && !wholes.isEmpty()
          && portion.isCut()
          && (position - portion.first()) % block == 0) {
        total.merge(
            total, wholes.get(portion.index() + (int) ((position - portion.first()) / block)));
        position += block;
      } else {
        total.merge(total, load(reader, position++));
      }
    }
  }

  private void mark(long from) {
    marksEnd = Math.min(pivot, from + block);
    at(marks, 0).clear();
    extend(marks.get(0), leaving, marksEnd, pivot);
    for (int mark = 1; mark <= (marksEnd - 1 - from) / chunk; mark++) {
      Total total = at(marks, mark);
      total.clear();
      extend(total, leaving, marksEnd - (long) mark * chunk, marksEnd - (mark - 1L) * chunk);
      total.merge(total, marks.get(mark - 1));
    }
  }

  /** Works out the totals from each position of the chunk before a mark, back to {@code from}. */
  private void spread(int mark, long from) {
    nearEnd = marksEnd - (long) mark * chunk;
    Total later = marks.get(mark);
    for (long position = nearEnd - 1; position >= from; position--) {
      Total total = at(near, (int) (nearEnd - 1 - position));
      total.merge(load(leaving, position), later);
      later = total;
    }
  }

  private Total at(List<Total> totals, int index) {
    if (index == totals.size()) {
      totals.add(create.get());
    }
    return totals.get(index);
  }

  private Total load(ColumnReader reader, long position) {
    int i = reader.seek(position);
    if (reader.batch.isNull(i) || reader.second.isNull(i)) {
      return none;
    }
    one.set(reader, i);
    return one;
  }
}
