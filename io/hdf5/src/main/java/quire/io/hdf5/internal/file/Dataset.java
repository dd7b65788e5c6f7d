package quire.io.hdf5.internal.file;

import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FillValueOldMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import quire.core.internal.store.Region;

/** An array of elements of one type. */
public record Dataset(Hdf5Object node, Type type, Space space) {
  private static final int VIRTUAL = 3;

  /** How the elements are stored. */
  public sealed interface Storage {}

  /** All in one piece, from an offset in a region. */
  public record Whole(Region region, long offset) implements Storage {}

  /** Nowhere, since none was ever written. */
  public record Unwritten() implements Storage {}

  /**
   * In chunks of {@code rows} by {@code columns} elements.
   *
   * @param plainEdges whether chunks that reach past the dataset's edge are stored unfiltered
   */
  public record Chunked(int rows, int columns, boolean plainEdges, ChunkIndex index)
      implements Storage {}

  /** Reads the type and the shape of an object that must be a dataset. */
  public static Dataset of(Hdf5Object node) {
    if (!node.isDataset()) {
      throw node.error("is not a dataset but " + (node.isGroup() ? "a group" : "a named type"));
    }
    return node.parse(
        () ->
            new Dataset(
                node,
                node.type(),
                Space.of(
                    node.parsed(HeaderMessage.DATASPACE, DataSpaceMessage.class)
                        .orElseThrow()
                        .getDataSpace())));
  }

  /** Returns the element that stands wherever none was written. */
  public byte[] fill() {
    return node.parsed(HeaderMessage.FILL, FillValueMessage.class)
        .filter(FillValueMessage::isFillValueDefined)
        .map(FillValueMessage::getFillValue)
        .or(
            () ->
                node.parsed(HeaderMessage.OLD_FILL, FillValueOldMessage.class)
                    .map(FillValueOldMessage::getFillValue))
        .filter(ByteBuffer::hasRemaining)
        .map(value -> node.file().wrap(value).copy(type.size()))
        .orElseGet(() -> new byte[type.size()]);
  }

  /** Parses the layout of a dataset of at most two dimensions. */
  public Storage storage() {
    if (node.header().has(HeaderMessage.EXTERNAL_FILES)) {
      throw Unsupported.feature("external raw data files");
    }
    Hdf5File file = node.file();
    ByteBuffer body = node.message(HeaderMessage.LAYOUT).orElseThrow().rest();
    if (body.get(0) >= 4 && body.get(1) == VIRTUAL) {
      throw Unsupported.feature("a virtual layout");
    }
    if (body.get(0) == 5) {
      // Version 5 differs from 4 only in its index entries, whose size the index states.
      body =
          ByteBuffer.wrap(file.wrap(body).copy(body.limit()))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(0, (byte) 4);
    }
    DataLayoutMessage layout =
        DataLayoutMessage.createDataLayoutMessage(body, file.superblock(), new BitSet());
    if (layout instanceof CompactDataLayoutMessage compact) {
      return whole(Region.wrap(file.path().toString(), compact.getDataBuffer()), 0);
    }
    if (layout instanceof ContiguousDataLayoutMessage contiguous) {
      long address = contiguous.getAddress();
      return address == Bytes.UNDEFINED
          ? new Unwritten()
          : whole(file.region(), file.base() + address);
    }
    if (layout instanceof ChunkedDataLayoutMessage old) {
      ChunkIndexes indexes = new ChunkIndexes(this, old.getChunkDimensions(), old.getSize());
      return indexes.chunked(
          false, old.getBTreeAddress(), () -> indexes.tree(old.getBTreeAddress()));
    }
    ChunkedDataLayoutMessageV4 recent = (ChunkedDataLayoutMessageV4) layout;
    int[] lengths = recent.getChunkDimensions();
    ChunkIndexes indexes =
        new ChunkIndexes(
            this, Arrays.copyOf(lengths, lengths.length - 1), lengths[lengths.length - 1]);
    return indexes.chunked((body.get(2) & 1) != 0, recent.getAddress(), () -> indexes.of(recent));
  }

  private Storage whole(Region region, long offset) {
    Objects.checkFromIndexSize(
        offset, Math.multiplyExact(space.elements(), type.size()), region.size());
    return new Whole(region, offset);
  }
}
