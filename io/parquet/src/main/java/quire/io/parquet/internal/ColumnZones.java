package quire.io.parquet.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Once;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.RegionStream;

/**
 * What a file says of a flat column: the statistics of its chunks, its page index and its bloom
 * filters. Whatever of these cannot be parsed says nothing.
 */
final class ColumnZones {
  private static final int ZONE_BYTES = 200;

  private final Footer footer;
  private final Layout groups;
  private final int position;
  private final DataType type;
  private final PrimitiveTypeName physical;
  private final Bounds bounds;
  private final boolean verbatim;
  private final Once<List<Zone>> chunks = new Once<>(this::ofChunks);
  private final Once<Zone> summary = new Once<>(this::union);
  private final Cache<List<Zone>> pages = new Cache<>();
  private final Cache<byte[]> filters = new Cache<>();

  ColumnZones(Footer footer, Layout groups, ColumnDescriptor column, int position, Leaf leaf) {
    this.footer = footer;
    this.groups = groups;
    this.position = position;
    type = leaf.type();
    physical = column.getPrimitiveType().getPrimitiveTypeName();
    bounds = new Bounds(footer.creator(), column, leaf);
    // A bloom filter holds hashes of stored values, so it serves where those are the slots.
    verbatim =
        switch (physical) {
          case INT32 -> leaf.numbers().isSame();
          case INT64 -> leaf.numbers().isSame() && type.equals(DataType.LONG);
          case BINARY -> type.equals(DataType.STRING) || type.equals(DataType.BINARY);
          default -> false;
        };
  }

  /**
   * Returns the zone from a row on: that of its page, if the index may be read, or of its chunk.
   */
  Zone at(int row, boolean open) {
    int group = groups.partOf(row);
    Zone chunk = chunks.get().get(group);
    // The index does not say where there is a NaN.
    if (!open || type.isFloating() || !stored(group).isSetColumn_index_offset()) {
      return chunk;
    }
    List<Zone> zones =
        pages.get(group, () -> ofPages(group), all -> (long) ZONE_BYTES * all.size());
    int low = 0;
    for (int high = zones.size() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (zones.get(middle).end() > row) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return zones.isEmpty() ? chunk : zones.get(low).withMembers(chunk.members());
  }

  Zone summary() {
    return summary.get();
  }

  private Zone union() {
    return IntStream.range(0, groups.parts())
        .filter(group -> groups.size(group) > 0)
        .mapToObj(chunks.get()::get)
        .reduce(Zone.EMPTY, Zone::union);
  }

  private ColumnChunk stored(int group) {
    return footer.indexed(group, position);
  }

  private List<Zone> ofChunks() {
    return GroupJobs.map(groups, this::ofChunk);
  }

  private Zone ofChunk(int group) {
    ColumnMetaData chunk = footer.chunk(group, position);
    Zone zone = bounds.of(chunk.getStatistics(), groups.size(group)).endingAt(groups.end(group));
    return verbatim && chunk.isSetBloom_filter_offset()
        ? zone.withMembers((batch, i) -> mayContain(group, batch, i))
        : zone;
  }

  private List<Zone> ofPages(int group) {
    return orElse(
        List.of(),
        () -> {
          ColumnChunk chunk = stored(group);
          ColumnIndex index = Util.readColumnIndex(at(chunk.getColumn_index_offset()));
          List<PageLocation> places =
              Util.readOffsetIndex(at(chunk.getOffset_index_offset())).getPage_locations();
          Damage.check(places.size() == index.getMin_valuesSize(), "its indexes disagree");
          List<Zone> zones = new ArrayList<>();
          for (int page = 0, start = 0; page < places.size(); page++) {
            long end =
                page + 1 < places.size()
                    ? places.get(page + 1).getFirst_row_index()
                    : groups.size(group);
            Damage.check(
                places.get(page).getFirst_row_index() == start
                    && end >= start
                    && end <= groups.size(group),
                "its index is out of order");
            Statistics known = new Statistics();
            if (index.isSetNull_counts()) {
              known.setNull_count(index.getNull_counts().get(page));
            }
            if (!index.getNull_pages().get(page)) {
              known
                  .setMin_value(index.getMin_values().get(page))
                  .setMax_value(index.getMax_values().get(page));
            }
            Zone zone = bounds.of(known, end - start);
            boolean silent = zone.values() && !zone.isBounded() && zone.lower() == null;
            start = (int) end;
            zones.add(
                (silent ? chunks.get().get(group).withMembers(null) : zone)
                    .endingAt(
                        (int) Math.min(groups.end(group), (long) groups.start(group) + start)));
          }
          return zones;
        });
  }

  private boolean mayContain(int group, Batch batch, int i) {
    byte[] bits = filters.get(group, () -> filter(group), all -> all.length);
    if (bits.length == 0) {
      return true;
    }
    BloomFilter filter = new BlockSplitBloomFilter(bits);
    return filter.findHash(
        switch (physical) {
          case INT32 -> filter.hash((int) batch.values[i]);
          case INT64 -> filter.hash(batch.values[i]);
          default ->
              filter.hash(Binary.fromConstantByteArray(batch.dictionary.copy(batch.code(i))));
        });
  }

  private byte[] filter(int group) {
    return orElse(
        new byte[0],
        () -> {
          RegionStream in = at(footer.chunk(group, position).getBloom_filter_offset());
          BloomFilterHeader header = Util.readBloomFilterHeader(in);
          Damage.check(
              header.getAlgorithm().isSetBLOCK()
                  && header.getHash().isSetXXHASH()
                  && header.getCompression().isSetUNCOMPRESSED()
                  && header.getNumBytes() % 32 == 0,
              "its bloom filter is of an unknown kind");
          return in.take(header.getNumBytes());
        });
  }

  private RegionStream at(long offset) {
    return new RegionStream(footer.region(), offset);
  }

  private <T> T orElse(T nothing, Damage.Read<T> read) {
    return footer
        .region()
        .guard(
            () -> {
              try {
                return read.run();
              } catch (IOException | RuntimeException e) {
                return nothing;
              }
            });
  }
}
