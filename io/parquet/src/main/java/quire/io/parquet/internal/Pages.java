package quire.io.parquet.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.jspecify.annotations.Nullable;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;

/** Hands the pages of a chunk to parquet-java, which assembles lists and maps from them. */
final class Pages implements PageReader {
  private final long values;
  private final Deque<RawPage> pages;

  Pages(Region region, ColumnMetaData chunk) {
    values = chunk.getNum_values();
    pages = new ArrayDeque<>(unchecked(() -> RawPage.list(region, chunk)));
  }

  @Override
  public long getTotalValueCount() {
    return values;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    if (pages.isEmpty() || !pages.element().isDictionary()) {
      return null;
    }
    RawPage page = pages.remove();
    PageBytes in = unchecked(() -> page.plain(false));
    Damage.check(page.values() <= 8L * in.remaining(), "a dictionary is too short");
    return new DictionaryPage(
        bytes(in, in.remaining()),
        page.values(),
        encoding(page.header().getDictionary_page_header().getEncoding()));
  }

  @Override
  public DataPage readPage() {
    Damage.check(!pages.isEmpty(), "it has too few values");
    RawPage page = pages.remove();
    PageBytes in = unchecked(() -> page.plain(false));
    DataPageHeader first = page.header().getData_page_header();
    if (first != null) {
      return new DataPageV1(
          bytes(in, in.remaining()),
          page.values(),
          page.header().getUncompressed_page_size(),
          null,
          encoding(first.getRepetition_level_encoding()),
          encoding(first.getDefinition_level_encoding()),
          encoding(first.getEncoding()));
    }
    DataPageHeaderV2 second = page.header().getData_page_header_v2();
    return DataPageV2.uncompressed(
        second.getNum_rows(),
        second.getNum_nulls(),
        page.values(),
        bytes(in, second.getRepetition_levels_byte_length()),
        bytes(in, second.getDefinition_levels_byte_length()),
        encoding(second.getEncoding()),
        bytes(in, in.remaining()),
        null);
  }

  private static BytesInput bytes(PageBytes in, int length) {
    return BytesInput.from(in.data, in.take(length), length);
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  private static <T> T unchecked(Damage.Read<T> read) {
    try {
      return read.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
