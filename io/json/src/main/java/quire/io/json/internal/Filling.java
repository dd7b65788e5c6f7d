package quire.io.json.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.function.text.Reading;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;

/**
 * A column being filled, whose places without a value are null. Where few have one, it keeps their
 * numbers, so that the space grows with the values and not with rows times columns.
 */
final class Filling {
  private static final int SPARSE_ONE_IN = 64;
  private static final int LONGEST_FIRST_GAP = 256;

  final Reading reading;
  private final Store store;
  private final List<Fragment> fragments = new ArrayList<>(1);
  private @Nullable ColumnBuilder values;
  private @Nullable ColumnBuilder places;
  private int start;
  private int end;
  private int present;

  Filling(DataType type, Store store) {
    reading = Reading.of(type);
    this.store = store;
  }

  /** Returns the slots that a value at a place would add. */
  int cost(int place) {
    return values == null || places != null ? 2 : place - end + 1;
  }

  /** Returns where the value of a place, later than any before, must now be appended. */
  ColumnBuilder at(int place) {
    ColumnBuilder column = values;
    if (column == null || place != end || places != null) {
      column = skipTo(place);
    }
    end = place + 1;
    present++;
    return column;
  }

  private ColumnBuilder skipTo(int place) {
    if (values != null
        && places == null
        && place - start > (long) SPARSE_ONE_IN * present + LONGEST_FIRST_GAP) {
      flush();
      places = new ColumnBuilder(DataType.LONG, store);
    }
    if (values == null) {
      values = new ColumnBuilder(reading.type(), store);
      start = place;
      end = place;
      present = 0;
    }
    if (places != null) {
      places.add((long) place - start);
    } else {
      for (; end < place; end++) {
        values.addNull();
      }
    }
    return values;
  }

  /** Stores what is pending, and lets its buffers go. Returns all fragments so far. */
  List<Fragment> flush() {
    if (values != null) {
      fragments.add(
          new Fragment(start, end, values.finish(), places == null ? null : places.build()));
    }
    values = null;
    places = null;
    return fragments;
  }
}
