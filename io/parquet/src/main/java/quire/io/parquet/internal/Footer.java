package quire.io.parquet.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/** A mapped Parquet file and what its footer says. */
record Footer(Region region, ParquetMetadata metadata) {
  private static final int TAIL = 8;

  static Footer open(Path file) throws IOException {
    Region region = Region.map(file);
    return Damage.guard(file.toString(), () -> new Footer(region, parse(region)));
  }

  private static ParquetMetadata parse(Region region) throws IOException {
    long end = region.size() - TAIL;
    if (RegionStream.has(region, 0, "PARE")) {
      throw new Damage("it is encrypted, which is not supported");
    }
    if (!RegionStream.has(region, 0, "PAR1")) {
      throw new Damage(region.size() == 0 ? "it is empty" : "it is not a Parquet file");
    }
    Damage.check(end >= 4 && RegionStream.has(region, end + 4, "PAR1"), "it has no Parquet footer");
    int length = (int) region.getLong(end);
    FileMetaData stored =
        Util.readFileMetaData(
            new ByteArrayInputStream(RegionStream.bytes(region, end - length, length)));
    if (stored.isSetEncryption_algorithm()) {
      throw new Damage("it has encrypted columns, which are not supported");
    }
    for (SchemaElement element : stored.getSchema()) {
      // The format asks that an annotation from a later version be ignored.
      if (element.isSetLogicalType() && element.getLogicalType().getSetField() == null) {
        element.unsetLogicalType();
      }
    }
    return new ParquetMetadataConverter().fromParquetMetadata(stored);
  }

  MessageType schema() {
    return metadata.getFileMetaData().getSchema();
  }

  String creator() {
    return Objects.requireNonNullElse(metadata.getFileMetaData().getCreatedBy(), "unknown");
  }

  List<BlockMetaData> groups() {
    return metadata.getBlocks();
  }

  ColumnChunkMetaData chunk(int group, int leaf) {
    return groups().get(group).getColumns().get(leaf);
  }

  /** Returns the pages of a row group, for the columns of a schema whose first leaf is given. */
  PageReadStore pages(int group, MessageType part, int firstLeaf) {
    List<ColumnDescriptor> leaves = part.getColumns();
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        return new Pages(region, chunk(group, firstLeaf + leaves.indexOf(column)));
      }

      @Override
      public long getRowCount() {
        return groups().get(group).getRowCount();
      }
    };
  }
}
