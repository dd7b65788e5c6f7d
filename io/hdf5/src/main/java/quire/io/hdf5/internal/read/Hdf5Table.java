package quire.io.hdf5.internal.read;

import java.util.ArrayList;
import java.util.List;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.hdf5.internal.file.Hdf5Object;

/** A table in a file: a dataset, or a pandas group. */
public record Hdf5Table(Hdf5Object node, long rows, List<Strand> strands) {
  /** Returns the names and types of the columns. */
  public Schema schema() {
    return Schema.of(strands.stream().map(Strand::field).toList());
  }

  /** Returns some of the rows, with the columns renamed and converted by position. */
  public Table table(long from, long to, Schema schema, boolean clamp) {
    if (to - from > Integer.MAX_VALUE) {
      throw node.error(
          "has %s rows to read, and a frame holds at most %s; read a range of them, or split it"
              .formatted(to - from, Integer.MAX_VALUE));
    }
    if (schema.size() != strands.size()) {
      throw node.error(
          "has %s columns, but the schema has %s. The columns are %s"
              .formatted(
                  strands.size(),
                  schema.size(),
                  Names.list(strands.stream().map(Strand::field).toList())));
    }
    List<Vector> vectors = new ArrayList<>();
    for (int i = 0; i < strands.size(); i++) {
      vectors.add(Conversion.of(node, strands.get(i), from, schema.get(i).type(), clamp));
    }
    return new Table(schema, vectors, (int) (to - from));
  }
}
