package quire.io.parquet.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.TypeKind;
import quire.io.internal.columnar.Damage;

/** Opens the pages of a column that has one value in each row, whatever their encoding. */
final class PageDecoder {
  private final Leaf leaf;
  private final PrimitiveTypeName physical;
  private final int highest;

  /** The bytes of a plain value, if all have the same number. */
  private final int width;

  PageDecoder(ColumnDescriptor column, Leaf leaf) {
    PrimitiveType stored = column.getPrimitiveType();
    this.leaf = leaf;
    physical = stored.getPrimitiveTypeName();
    highest = column.getMaxDefinitionLevel();
    width =
        switch (physical) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> Long.BYTES + Integer.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> stored.getTypeLength();
          case BOOLEAN, BINARY -> 0;
        };
  }

  /** Returns the entries of a dictionary page, in an array of just their number. */
  Batch entries(RawPage page) throws IOException {
    PageValues cells = plain(page.borrowed(), page.values());
    Batch entries = new Batch().reset(page.values());
    cells.read(0, entries, entries);
    entries.dictionary.share();
    return entries;
  }

  /**
   * Opens a data page.
   *
   * @param loan what its values go into, or null if they need an array of their own
   * @param earlier gives the page before it
   */
  FlatPage.Unpacked open(RawPage page, @Nullable Loan loan, Supplier<FlatPage.Unpacked> earlier)
      throws IOException {
    LongFunction<byte[]> arrays = loan == null ? PageBytes::allocate : loan::take;
    boolean moves = page.isCoded() || page.encoding() == Encoding.DELTA_BINARY_PACKED;
    PageBytes in = moves ? page.borrowed() : loan == null ? page.owned() : page.plain(arrays);
    int rows = page.values();
    Presence present =
        highest == 1 && !hasOldLevels(page)
            ? Presence.ofRuns(runsOfLevels(page, in), rows)
            : Presence.of(levels(page, in), highest, rows);
    int count = present == null ? rows : present.values();
    // A page of nulls alone may have no bytes at all for its values.
    PageValues cells =
        count == 0 ? plain(in, 0) : cells(page.encoding(), in, count, arrays, earlier);
    return new FlatPage.Unpacked(cells, count == rows ? null : present, loan);
  }

  /** Reads the definition levels. */
  Bits levels(RawPage page, PageBytes in) {
    int bits = BytesUtils.getWidthFromMaxInt(highest);
    return hasOldLevels(page)
        ? Bits.ofOldLevels(in, bits, page.values())
        : Bits.ofRuns(runsOfLevels(page, in), bits, page.values());
  }

  private boolean hasOldLevels(RawPage page) {
    DataPageHeader first = page.header().getData_page_header();
    return highest > 0
        && first != null
        && first.getDefinition_level_encoding() == Encoding.BIT_PACKED;
  }

  private PageBytes runsOfLevels(RawPage page, PageBytes in) {
    if (page.header().isSetData_page_header()) {
      return highest == 0 ? in : counted(in);
    }
    DataPageHeaderV2 second = page.header().getData_page_header_v2();
    in.take(second.getRepetition_levels_byte_length());
    return in.part(second.getDefinition_levels_byte_length());
  }

  private static PageBytes counted(PageBytes in) {
    return in.part(in.number(Integer.BYTES));
  }

  PageValues cells(
      Encoding encoding,
      PageBytes in,
      int count,
      LongFunction<byte[]> arrays,
      Supplier<FlatPage.Unpacked> earlier) {
    boolean suits =
        switch (encoding) {
          case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY -> true;
          case RLE -> physical == PrimitiveTypeName.BOOLEAN;
          case DELTA_BINARY_PACKED ->
              physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64;
          case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
              physical == PrimitiveTypeName.BINARY
                  || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
          case BYTE_STREAM_SPLIT -> width > 0;
          default -> false;
        };
    if (!suits) {
      throw new Damage("the encoding " + encoding + " of " + physical + " is not supported");
    }
    return switch (encoding) {
      case PLAIN -> plain(in, count);
      case RLE -> new PageValues.Flags(Bits.ofRuns(counted(in), 1, count));
      case DELTA_BINARY_PACKED -> fixed(Deltas.numbers(in, count, width, arrays), 0, count);
      case BYTE_STREAM_SPLIT -> fixed(Deltas.joined(in, count, width), 0, count);
      case DELTA_LENGTH_BYTE_ARRAY -> Deltas.strings(in, count, leaf.bytes());
      case DELTA_BYTE_ARRAY -> Deltas.prefixed(in, count, leaf.bytes(), () -> last(earlier.get()));
      default -> new PageValues.Codes(Bits.ofRuns(in, (int) in.number(1), count, arrays));
    };
  }

  private static byte[] last(FlatPage.Unpacked page) {
    return page.cells() instanceof PageValues.Strings strings ? strings.last() : new byte[0];
  }

  private PageValues plain(PageBytes in, int count) {
    if (physical == PrimitiveTypeName.BOOLEAN) {
      return new PageValues.Flags(Bits.ofFlags(in, count));
    }
    if (physical != PrimitiveTypeName.BINARY) {
      return fixed(in.data, in.take((long) count * width), count);
    }
    Damage.check(count <= in.remaining() / Integer.BYTES, "a page has too few values");
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i] = in.take(in.number(Integer.BYTES));
    }
    starts[count] = in.take(0) + Integer.BYTES;
    return new PageValues.Strings(in.data, starts, Integer.BYTES, leaf.bytes());
  }

  private PageValues fixed(byte[] data, int start, int count) {
    boolean bytes = physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    boolean smallDecimal = TypeKind.of(leaf.type()) == TypeKind.DECIMAL && width <= Long.BYTES;
    if (bytes ? smallDecimal : physical != PrimitiveTypeName.INT96) {
      return new PageValues.Numbers(data, start, width, bytes, leaf.numbers());
    }
    int[] starts = new int[count + 1];
    Arrays.setAll(starts, i -> start + i * width);
    return new PageValues.Strings(data, starts, 0, leaf.bytes());
  }
}
