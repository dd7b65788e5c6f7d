package quire.io.parquet.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/**
 * A page as it lies in its file.
 *
 * @param offset where the bytes after the header start
 */
record RawPage(Region file, CompressionCodec codec, PageHeader header, long offset) {
  private static final int MOST_REUSED = 1 << 24;
  private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[0]);

  /**
   * Lists the dictionary page of a chunk, if it has one, and the data pages that hold anything.
   * They end when the chunk's values do, since some old writers understate its size.
   */
  static List<RawPage> list(Region file, ColumnMetaData chunk) throws IOException {
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    RegionStream in =
        new RegionStream(file, dictionary > 0 && dictionary < data ? dictionary : data);
    List<RawPage> pages = new ArrayList<>();
    for (long left = chunk.getNum_values(); left > 0; ) {
      Parallel.checkInterrupt();
      PageHeader header = Util.readPageHeader(in);
      RawPage page = new RawPage(file, chunk.getCodec(), header, in.getPos());
      long length = header.getCompressed_page_size();
      Damage.check(length >= 0 && length <= file.size() - page.offset, "it ends too early");
      in.seek(page.offset + length);
      if (page.isDictionary() ? pages.isEmpty() : page.values() > 0) {
        pages.add(page);
        left -= page.isDictionary() ? 0 : page.values();
      }
    }
    return pages;
  }

  boolean isDictionary() {
    return header.isSetDictionary_page_header();
  }

  /** Returns the number of entries of a dictionary, or of values, null or not, of a data page. */
  int values() {
    if (isDictionary()) {
      return header.getDictionary_page_header().getNum_values();
    }
    if (header.isSetData_page_header()) {
      return header.getData_page_header().getNum_values();
    }
    return header.isSetData_page_header_v2() ? header.getData_page_header_v2().getNum_values() : 0;
  }

  /** Returns the encoding of the values of a data page. */
  Encoding encoding() {
    return header.isSetData_page_header()
        ? header.getData_page_header().getEncoding()
        : header.getData_page_header_v2().getEncoding();
  }

  /** Returns whether a data page holds codes into the dictionary. */
  boolean isCoded() {
    return encoding() == Encoding.RLE_DICTIONARY || encoding() == Encoding.PLAIN_DICTIONARY;
  }

  /** Returns the page's plain bytes, which last only until this thread asks for another page. */
  PageBytes borrowed() throws IOException {
    return plain(RawPage::buffer);
  }

  /** Returns the page's plain bytes in an array of their own, with little to spare. */
  PageBytes owned() throws IOException {
    PageBytes in = borrowed();
    if (in.data != BUFFER.get()) {
      return in;
    }
    int from = in.take(0);
    int size = in.remaining();
    return new PageBytes(Arrays.copyOfRange(in.data, from, from + size + PageBytes.SLACK), 0, size);
  }

  /** Returns the page's bytes, checked and decompressed, in an array that a function gives. */
  PageBytes plain(LongFunction<byte[]> arrays) throws IOException {
    int length = header.getCompressed_page_size();
    DataPageHeaderV2 second = header.getData_page_header_v2();
    boolean bare =
        codec == CompressionCodec.UNCOMPRESSED || (second != null && !second.isIs_compressed());
    int size = bare ? 0 : header.getUncompressed_page_size();
    Damage.check(size >= 0, "a page has the wrong length");
    // The stored bytes go after the room for the plain ones.
    long needed = (long) size + length + 2 * Snappy.GAP;
    byte[] work = arrays.apply(needed);
    int stored = size + Snappy.GAP;
    file.get(offset, work, stored, length);
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(work, stored, length);
      Damage.check((int) crc.getValue() == header.getCrc(), "the checksum of a page is wrong");
    }
    if (bare) {
      return new PageBytes(work, stored, stored + length);
    }
    // The levels of a page of the second version are never compressed.
    int levels =
        second == null
            ? 0
            : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    Damage.check(levels >= 0 && levels <= Math.min(size, length), "a page has the wrong length");
    PageCodec.decompress(codec, work, size - levels, stored + levels, length - levels);
    if (levels > 0) {
      System.arraycopy(work, 0, work, levels, size - levels);
      System.arraycopy(work, stored, work, 0, levels);
    }
    return new PageBytes(work, 0, size);
  }

  private static byte[] buffer(long bytes) {
    if (BUFFER.get().length >= bytes) {
      return BUFFER.get();
    }
    if (bytes > Math.min(MOST_REUSED, Caller.budget() / 8 / Caller.threads())) {
      return PageBytes.allocate(bytes);
    }
    BUFFER.set(PageBytes.allocate(bytes + bytes / 4));
    return BUFFER.get();
  }
}
