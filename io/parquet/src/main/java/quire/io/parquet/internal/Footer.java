package quire.io.parquet.internal;

import it.unimi.dsi.fastutil.io.FastByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/** A mapped Parquet file and what its footer says. */
record Footer(Region region, FileMetaData stored, MessageType schema) {
  private static final int TAIL = 8;

  static Footer open(Path file) throws IOException {
    Region region = Region.map(file);
    return Damage.guard(region, () -> parse(region));
  }

  private static Footer parse(Region region) throws IOException {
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
            new FastByteArrayInputStream(RegionStream.bytes(region, end - length, length)));
    if (stored.isSetEncryption_algorithm()) {
      throw new Damage("it has encrypted columns, which are not supported");
    }
    for (SchemaElement element : stored.getSchema()) {
      // The format asks that an annotation from a later version be ignored.
      if (element.isSetLogicalType() && element.getLogicalType().getSetField() == null) {
        element.unsetLogicalType();
      }
    }
    // Converting the row groups too would cost as much as a small query.
    FileMetaData bare = new FileMetaData(stored.getVersion(), stored.getSchema(), 0, List.of());
    bare.setColumn_orders(stored.getColumn_orders());
    ParquetMetadata converted = new ParquetMetadataConverter().fromParquetMetadata(bare);
    Footer footer = new Footer(region, stored, converted.getFileMetaData().getSchema());
    int leaves = footer.leaves().size();
    for (RowGroup group : footer.groups()) {
      Damage.check(
          group.getColumnsSize() == leaves
              && group.getColumns().stream().allMatch(ColumnChunk::isSetMeta_data),
          "a row group lacks a column");
    }
    return footer;
  }

  /** Returns the whole footer as parquet-java describes it. */
  ParquetMetadata described() {
    return Damage.guard(region, () -> new ParquetMetadataConverter().fromParquetMetadata(stored));
  }

  String creator() {
    return Objects.requireNonNullElse(stored.getCreated_by(), "unknown");
  }

  /** Returns what the writer has noted, by key. */
  Map<String, String> pairs() {
    Map<String, String> pairs = new TreeMap<>();
    if (stored.isSetKey_value_metadata()) {
      for (KeyValue pair : stored.getKey_value_metadata()) {
        pairs.put(pair.getKey(), Objects.requireNonNullElse(pair.getValue(), ""));
      }
    }
    return pairs;
  }

  /** Returns the primitive columns, in the order of their chunks. */
  List<PrimitiveType> leaves() {
    return leaves(schema).toList();
  }

  private static Stream<PrimitiveType> leaves(Type type) {
    return type.isPrimitive()
        ? Stream.of(type.asPrimitiveType())
        : type.asGroupType().getFields().stream().flatMap(Footer::leaves);
  }

  List<RowGroup> groups() {
    return stored.getRow_groups();
  }

  ColumnMetaData chunk(int group, int leaf) {
    return groups().get(group).getColumns().get(leaf).getMeta_data();
  }
}
