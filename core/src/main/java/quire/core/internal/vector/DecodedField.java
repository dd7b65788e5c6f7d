package quire.core.internal.vector;

import quire.core.internal.data.Batch;
import quire.core.internal.data.NestedBatches;

/** One field of structs that are held whole. Fields that are read in order share one pass. */
final class DecodedField extends Vector {
  /** How far a scan has come in each of its structs. */
  private static final class Places {
    long stamp = -1;
    int field;
    int[] at = new int[0];
  }

  private final Vector struct;
  private final int position;

  DecodedField(Vector struct, int position) {
    super(struct.type().fields().get(position).type(), struct);
    this.struct = struct;
    this.position = position;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch structs = scan.read(struct);
    Places places = scan.state(struct.routeKey(), Places.class, Places::new);
    if (places.stamp != scan.stamp() || places.field > position) {
      places.at = NestedBatches.starts(structs);
      places.field = 0;
    }
    for (; places.field < position; places.field++) {
      NestedBatches.skipField(struct.type().fields().get(places.field).type(), structs, places.at);
    }
    places.field++;
    places.stamp = scan.stamp();
    return NestedBatches.field(type(), structs, places.at, out);
  }
}
