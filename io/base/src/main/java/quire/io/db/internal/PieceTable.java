package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Reopened;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Parted;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The pieces of a table as one cursor. Each volume is opened when it is first read, and let go when
 * the heap or the mappings run short. The partition column answers for a whole volume from its key.
 */
public final class PieceTable {
  private final TableDef definition;
  private final List<VolumePiece> pieces = new ArrayList<>();
  private final List<Key> keys = new ArrayList<>();
  private final Reopened<Table> opened;

  PieceTable(TableDef definition, List<Part> parts, BiFunction<Key, VolumeFile, Table> opener) {
    this.definition = definition;
    // A volume is opened once for all its pieces, under the number of the first.
    Map<VolumeFile, Integer> first = new HashMap<>();
    for (Part part : parts) {
      for (VolumePiece piece : part.pieces()) {
        if (!piece.isWhole()) {
          first.putIfAbsent(piece.volume(), pieces.size());
        }
        pieces.add(piece);
        keys.add(part.key());
      }
    }
    IntFunction<Table> whole = i -> opener.apply(keys.get(i), pieces.get(i).volume());
    Reopened<Table> shared = Reopened.files(pieces.size(), whole);
    opened =
        Reopened.files(
            pieces.size(),
            i -> {
              VolumePiece piece = pieces.get(i);
              return piece.isWhole()
                  ? whole.apply(i)
                  : shared
                      .apply(requireNonNull(first.get(piece.volume())))
                      .slice(piece.from(), piece.to());
            });
  }

  Table table() {
    Layout layout = Layout.ofAnySize(pieces.size(), part -> pieces.get(part).rows());
    Schema schema = definition.schema();
    return new Table(
        schema,
        IntStream.range(0, schema.size()).mapToObj(column -> vector(layout, column)).toList(),
        Parted.of(layout));
  }

  private Vector vector(Layout layout, int column) {
    Field field = definition.schema().get(column);
    Scheme scheme = definition.scheme();
    IntFunction<Vector> vectors = part -> opened.apply(part).vector(column);
    if (!field.name().equals(scheme.column())) {
      return new Concat(field.type(), () -> layout, vectors);
    }
    IntFunction<Zone> zones = part -> scheme.zone(field.type(), keys.get(part));
    Once<Zone> summary =
        new Once<>(
            () -> IntStream.range(0, keys.size()).mapToObj(zones).reduce(Zone.EMPTY, Zone::union));
    return new Concat(field.type(), () -> layout, vectors) {
      @Override
      protected Zone partZone(int part, int row, boolean open) {
        return open ? super.partZone(part, row, true) : zones.apply(part);
      }

      @Override
      public Zone summary() {
        return summary.get();
      }
    };
  }
}
