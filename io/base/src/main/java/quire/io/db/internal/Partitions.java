package quire.io.db.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Reopened;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * The volumes of a table as one cursor. Each is opened when it is first read, and let go when the
 * heap runs short. The partition column answers for a whole volume from its key.
 */
public final class Partitions {
  private final TableDef definition;
  private final List<Part> parts;
  private final Reopened<Table> opened;

  Partitions(TableDef definition, List<Part> parts, Function<Part, Table> opener) {
    this.definition = definition;
    this.parts = parts;
    opened = new Reopened<>(parts.size(), part -> opener.apply(parts.get(part)));
  }

  /** Returns the content of a volume, if it is what the catalog says. */
  static Table checked(Path file, Table table, TableDef definition, Part part) {
    if (table.size() != part.rows() || !table.schema().equals(definition.schema())) {
      throw new QuireException(
          "%s has %d rows of %s, but the catalog expects %d of %s"
              .formatted(file, table.size(), table.schema(), part.rows(), definition.schema()));
    }
    return table;
  }

  Table table() {
    Layout layout = Layout.of(parts.size(), part -> parts.get(part).rows());
    Schema schema = definition.schema();
    return new Table(
        schema,
        IntStream.range(0, schema.size()).mapToObj(column -> vector(layout, column)).toList(),
        layout.rows());
  }

  private Vector vector(Layout layout, int column) {
    Field field = definition.schema().get(column);
    Scheme scheme = definition.scheme();
    IntFunction<Vector> vectors = part -> opened.apply(part).vector(column);
    if (!field.name().equals(scheme.column())) {
      return new Concat(field.type(), () -> layout, vectors);
    }
    IntFunction<Zone> zones = part -> scheme.zone(field.type(), parts.get(part).key());
    Once<Zone> summary =
        new Once<>(
            () -> IntStream.range(0, parts.size()).mapToObj(zones).reduce(Zone.EMPTY, Zone::union));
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
