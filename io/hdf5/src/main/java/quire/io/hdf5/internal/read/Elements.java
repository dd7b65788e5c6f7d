package quire.io.hdf5.internal.read;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.CellRange;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Type;
import quire.io.hdf5.internal.read.Tiles.Tile;

/** The rows of one dataset, from which any leaf can be read as a column. */
public final class Elements {
  // The most bytes that one view spans, since a view across two mapped windows is a copy.
  private static final int MOST_SPAN = 1 << 20;

  private final Dataset dataset;
  private final Tiles tiles;
  private final boolean pyTables;
  // How many rows of the frame each row of the dataset makes.
  private final long fold;
  private final long rows;

  /** Opens a dataset, or refuses its shape, its layout or one of its filters. */
  public Elements(Hdf5Object node) {
    dataset = Dataset.of(node);
    if (dataset.space().rank() > 2) {
      throw node.error(
          "has %s dimensions (%s), and a table has at most 2"
              .formatted(dataset.space().rank(), dataset.space().describe()));
    }
    tiles = node.parse(() -> Tiles.of(dataset));
    pyTables = node.text("CLASS").filter(kind -> kind.matches("TABLE|[CE]?ARRAY")).isPresent();
    fold = DatasetPart.isNested(dataset.type()) ? dataset.space().length(1) : 1;
    rows = node.parse(() -> Math.multiplyExact(dataset.space().length(0), Math.toIntExact(fold)));
  }

  public Dataset dataset() {
    return dataset;
  }

  public long rows() {
    return rows;
  }

  /** Returns every leaf as a column. */
  public List<Strand> strands() {
    return dataset.node().parse(() -> DatasetPart.of(dataset)).stream().map(this::strand).toList();
  }

  /** Returns one leaf as a column, or refuses its type. */
  public Strand strand(DatasetPart leaf) {
    Decoder decoder =
        dataset
            .node()
            .parse(() -> Decoders.of(leaf.type(), dataset.node().file().heap(), pyTables));
    boolean unsigned =
        leaf.type() instanceof Type.Int integer
            && !integer.signed()
            && integer.size() == Long.BYTES;
    return new Strand(
        Field.of(leaf.name(), decoder.type()),
        unsigned,
        first -> new LeafVector(leaf, decoder, first));
  }

  /** Returns the bytes of the variable-length value in the first row, without copying them. */
  public ByteBuffer firstValue() {
    Tile tile = tiles.at(0, 0);
    return dataset
        .node()
        .file()
        .heap()
        .get(tile.region().view(tile.offset(), dataset.type().size()), 0)
        .rest();
  }

  private final class LeafVector extends Vector {
    private final DatasetPart leaf;
    private final Decoder decoder;
    private final long first;

    LeafVector(DatasetPart leaf, Decoder decoder, long first) {
      super(decoder.type());
      this.leaf = leaf;
      this.decoder = decoder;
      this.first = first;
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      return dataset
          .node()
          .parse(
              () -> {
                boolean fetch =
                    scan.state(Elements.this, Prefetch.class, Prefetch::new).isFirst(scan);
                for (int done = 0; done < out.size; ) {
                  CellRange cells = cells(scan, done, fetch);
                  decoder.load().accept(cells, out);
                  done = cells.to();
                }
                decoder.finish().accept(out);
                return out;
              });
    }

    /**
     * Finds as many values as lie close together and in order, from one slot on, and may fetch
     * them.
     */
    private CellRange cells(Scan scan, int slot, boolean fetch) {
      long row = first + scan.row(slot);
      int column = fold == 1 ? leaf.column() : (int) (row % fold);
      Tile tile = tiles.at(row / fold, column);
      long offset = tile.offset() + (row / fold - tile.start()) * tile.stride() + leaf.offset();
      long stride = tile.stride();
      long left = tile.end() - row;
      if (fold > 1) {
        // The frame's rows run along a row of the tile, and on into the next if it has the full
        // width.
        left =
            tile.columns() == fold
                ? tile.end() * fold - row
                : Math.min(fold - column, tile.columns() - column % tile.columns());
        stride = stride == 0 ? 0 : dataset.type().size();
      }
      long reach = Math.min(left, MOST_SPAN / Math.max(1, stride) + 1);
      int start = scan.row(slot);
      int to = slot + 1;
      if (scan.isRun()) {
        to = slot + (int) Math.min(reach, scan.count() - slot);
      } else {
        for (int[] picked = scan.rows();
            to < scan.count() && picked[to] >= picked[to - 1] && picked[to] - start < reach; ) {
          to++;
        }
      }
      int span = (int) ((scan.row(to - 1) - start) * stride) + leaf.type().size();
      CellRange cells =
          new CellRange(
              tile.region().view(offset, span),
              slot,
              to,
              (int) stride,
              scan.isRun() ? null : scan.rows(),
              scan.isRun() ? slot : start);
      if (fetch) {
        scan.state(Elements.this, Prefetch.class, Prefetch::new).run(cells);
      }
      return scan.isRun()
          ? scan.state(tiles, Strip.class, Strip::new)
              .serve(cells, tile.region(), offset, leaf.type().size())
          : cells;
    }

    @Override
    public Zone summary() {
      return Zone.UNKNOWN.withNulls(false);
    }

    @Override
    public @Nullable Dictionary dictionary() {
      return decoder.labels();
    }
  }
}
