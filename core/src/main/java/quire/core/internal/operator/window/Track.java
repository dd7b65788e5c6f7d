package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Dictionary;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A column of a lineup, which may have more positions than an int can number. Each part but the
 * first begins with the last row of the part before it, so a vector may look one row back.
 */
record Track(List<Vector> parts, Spans spans) {
  /** Where the parts lie among the positions. */
  static final class Spans {
    private final int[] rows;
    private final long[] ends;

    Spans(int... rows) {
      this.rows = rows;
      ends = new long[rows.length];
      for (int part = 0; part < rows.length; part++) {
        ends[part] = (part == 0 ? 0 : ends[part - 1] - 1) + rows[part];
      }
    }

    /** Returns the rows of a part, with the one that it repeats. */
    int rows(int part) {
      return rows[part];
    }

    /** Returns the first row of a part that is its own. */
    int firstRow(int part) {
      return Math.min(part, 1);
    }

    /** Returns the position of a part's row 0. */
    long base(int part) {
      return ends[part] - rows[part];
    }

    long size() {
      return ends[ends.length - 1];
    }

    int partOf(long position) {
      return (int) ColumnReader.bisect(part -> ends[(int) part] > position, 0, ends.length - 1L);
    }
  }

  DataType type() {
    return parts.get(0).type();
  }

  /** Returns false if no position is null. */
  boolean nulls() {
    return parts.stream().anyMatch(part -> part.summary().nulls());
  }

  /** Returns the dictionary that all values have codes into, if there is one. */
  @Nullable Dictionary dictionary() {
    Dictionary first = parts.get(0).dictionary();
    return parts.stream().allMatch(part -> part.dictionary() == first) ? first : null;
  }

  Track map(UnaryOperator<Vector> function) {
    return new Track(parts.stream().map(function).toList(), spans);
  }

  Track with(Track other, BinaryOperator<Vector> function) {
    return new Track(
        IntStream.range(0, parts.size())
            .mapToObj(part -> function.apply(parts.get(part), other.parts.get(part)))
            .toList(),
        spans);
  }

  /** Returns the values from one position up to another, as far as there are any. */
  Table slice(long from, long to) {
    List<Table> own = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      Table rows =
          Named.table(List.of(Named.of("value", parts.get(part))), Extent.of(spans.rows(part)));
      own.add(rows.slice(spans.firstRow(part), rows.size()));
    }
    return Pieces.slice(own, from, to);
  }

  ColumnReader reader() {
    return new ColumnReader(List.of(this));
  }
}
