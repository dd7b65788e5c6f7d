package quire.io.hdf5.internal.save;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.read.DatasetPart;
import quire.io.hdf5.internal.read.Elements;
import quire.io.hdf5.internal.read.Strand;

/** A column of a dataset that Quire wrote, with its type and its nulls back. */
public final class SavedColumn extends Vector {
  private final Hdf5Object node;
  private final long first;
  private final int bit;
  private final Vector stored;
  private final Vector bits;
  private final Vector seals;

  private SavedColumn(Elements elements, RowFormat format, int column, Strand strand, long first) {
    super(format.schema().get(column).type());
    this.first = first;
    node = elements.dataset().node();
    bit = 1 << (column % 8);
    stored = strand.from().apply(first);
    bits = padding(elements, format.nullOffset(column), 1, first);
    seals = padding(elements, format.sealOffset(), 2, first);
  }

  /**
   * Returns the columns of a dataset: as they were saved if Quire wrote it, or else as they are
   * stored.
   */
  public static List<Strand> strands(Elements elements) {
    List<Strand> stored = elements.strands();
    return RowFormat.of(elements.dataset())
        .map(
            format ->
                IntStream.range(0, stored.size())
                    .mapToObj(
                        i ->
                            new Strand(
                                format.schema().get(i),
                                false,
                                first ->
                                    new SavedColumn(elements, format, i, stored.get(i), first)))
                    .toList())
        .orElse(stored);
  }

  private static Vector padding(Elements elements, int offset, int size, long first) {
    return elements
        .strand(new DatasetPart("padding", Type.Int.of(size, false, true), 0, offset))
        .from()
        .apply(first);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch in = scan.read(stored);
    long[] marks = scan.read(bits).values;
    for (int i = 0; i < out.size; i++) {
      // A value that another program has put in the place of a null stands.
      if ((marks[i] & bit) != 0
          && isDefault(in, i)
          && scan.read(seals).values[i] == RowFormat.seal(first + scan.row(i))) {
        out.setNull(i);
      }
    }
    if (!stored.type().equals(DataType.STRING) || type().equals(DataType.STRING)) {
      System.arraycopy(in.values, 0, out.values, 0, out.size);
      out.dictionary = in.dictionary;
      return out;
    }
    for (int i = 0; i < out.size; i++) {
      if (!out.isNull(i) && !parse(in.string(i), out, i)) {
        throw node.error(
            "has '%s' in row %s, which is not a value of %s"
                .formatted(in.string(i), first + scan.row(i), type()));
      }
    }
    return out;
  }

  private boolean isDefault(Batch in, int i) {
    if (stored.type().isFloating()) {
      return Double.isNaN(in.real(i));
    }
    return stored.type().equals(DataType.STRING)
        ? in.dictionary.length(in.code(i)) == 0
        : in.values[i] == 0;
  }

  private boolean parse(String text, Batch out, int i) {
    try {
      return Values.trySet(
          type(),
          out,
          i,
          type().isNumeric() ? new BigDecimal(text) : HexFormat.of().parseHex(text));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
