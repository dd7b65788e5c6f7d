package quire.io.parquet.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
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
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/**
 * The pages of one column chunk, decompressed one at a time. They end when the chunk's values do,
 * since some old writers understate its size.
 */
final class Pages implements PageReader {
  private final ColumnMetaData chunk;
  private final long start;
  private final RegionStream in;
  private long values;

  Pages(Region region, ColumnMetaData chunk) {
    this.chunk = chunk;
    long dictionary = chunk.getDictionary_page_offset();
    start =
        dictionary > 0 && dictionary < chunk.getData_page_offset()
            ? dictionary
            : chunk.getData_page_offset();
    in = new RegionStream(region, start);
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      PageHeader header = Util.readPageHeader(in);
      DictionaryPageHeader page = header.getDictionary_page_header();
      if (page == null) {
        in.seek(start);
        return null;
      }
      Damage.check(
          page.getNum_values() <= 8L * header.getUncompressed_page_size(),
          "a dictionary is too short");
      return new DictionaryPage(
          plain(header, body(header)), page.getNum_values(), encoding(page.getEncoding()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataPage readPage() {
    try {
      while (true) {
        Damage.check(values < chunk.getNum_values(), "it has too few values");
        PageHeader header = Util.readPageHeader(in);
        byte[] body = body(header);
        DataPage page =
            header.isSetData_page_header()
                ? first(header, body)
                : header.isSetData_page_header_v2() ? second(header, body) : null;
        if (page != null && page.getValueCount() > 0) {
          values += page.getValueCount();
          return page;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPage first(PageHeader header, byte[] body) throws IOException {
    DataPageHeader page = header.getData_page_header();
    return new DataPageV1(
        plain(header, body),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encoding(page.getRepetition_level_encoding()),
        encoding(page.getDefinition_level_encoding()),
        encoding(page.getEncoding()));
  }

  private DataPage second(PageHeader header, byte[] body) throws IOException {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    int repetitions = page.getRepetition_levels_byte_length();
    int levels = repetitions + page.getDefinition_levels_byte_length();
    CompressionCodecName codec =
        page.isIs_compressed()
            ? CompressionCodecName.fromParquet(chunk.getCodec())
            : CompressionCodecName.UNCOMPRESSED;
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, levels - repetitions),
        encoding(page.getEncoding()),
        PageCodec.decompress(codec, body, levels, header.getUncompressed_page_size() - levels),
        null);
  }

  private byte[] body(PageHeader header) {
    byte[] body = in.take(header.getCompressed_page_size());
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(body);
      Damage.check((int) crc.getValue() == header.getCrc(), "the checksum of a page is wrong");
    }
    return body;
  }

  private BytesInput plain(PageHeader header, byte[] body) throws IOException {
    return PageCodec.decompress(
        CompressionCodecName.fromParquet(chunk.getCodec()),
        body,
        0,
        header.getUncompressed_page_size());
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }
}
