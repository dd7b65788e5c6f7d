package quire.io.parquet.internal;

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
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import quire.core.internal.store.Region;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/**
 * A mapped Parquet file and what its footer says.
 *
 * @param stored the footer without its column chunks
 * @param first the number among the file's row groups of the one that is here called 0
 * @param width the number of primitive columns
 */
record Footer(
    Region region,
    FileMetaData stored,
    MessageType schema,
    FooterBytes bytes,
    int first,
    int width) {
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
    FooterBytes bytes = new FooterBytes(RegionStream.bytes(region, end - length, length));
    FileMetaData stored = known(bytes.outline());
    if (stored.isSetEncryption_algorithm()) {
      throw new Damage("it has encrypted columns, which are not supported");
    }
    FileMetaData bare = new FileMetaData(stored.getVersion(), stored.getSchema(), 0, List.of());
    bare.setColumn_orders(stored.getColumn_orders());
    MessageType schema =
        new ParquetMetadataConverter().fromParquetMetadata(bare).getFileMetaData().getSchema();
    int leaves = (int) leaves(schema).count();
    Damage.check(bytes.has(stored.getRow_groupsSize(), leaves), "a row group lacks a column");
    return new Footer(region, stored, schema, bytes, 0, leaves);
  }

  /** The format asks that an annotation from a later version be ignored. */
  private static FileMetaData known(FileMetaData stored) {
    for (SchemaElement element : stored.getSchema()) {
      if (element.isSetLogicalType() && element.getLogicalType().getSetField() == null) {
        element.unsetLogicalType();
      }
    }
    return stored;
  }

  /** Returns the whole footer as parquet-java describes it. */
  ParquetMetadata described() {
    return Damage.guard(
        region, () -> new ParquetMetadataConverter().fromParquetMetadata(known(bytes.whole())));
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
    return stored.getRow_groups().subList(first, stored.getRow_groupsSize());
  }

  /** Returns this without some of the first row groups. */
  Footer skipping(int groups) {
    return new Footer(region, stored, schema, bytes, first + groups, width);
  }

  ColumnMetaData chunk(int group, int leaf) {
    return indexed(group, leaf).getMeta_data();
  }

  /** Returns a chunk with the places of its indexes. */
  ColumnChunk indexed(int group, int leaf) {
    try {
      return bytes.chunk((first + group) * width + leaf);
    } catch (IOException | RuntimeException e) {
      throw Damage.explain(region.name(), e);
    }
  }
}
