package quire.core.internal.vector;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Zone;

/** Structs as a vector for each field, so that reading one field reads no other. */
public final class StructVector extends Vector {
  final @Nullable Vector presence;
  final List<Vector> fields;

  private StructVector(DataType type, @Nullable Vector presence, List<Vector> fields) {
    super(type, Stream.concat(Stream.ofNullable(presence), fields.stream()).toArray(Vector[]::new));
    this.presence = presence;
    this.fields = List.copyOf(fields);
  }

  /**
   * Returns the structs of some fields, each of which must be null wherever the struct is.
   *
   * @param presence a vector of any type that is null where the struct is, or null if none is
   */
  public static StructVector of(DataType type, @Nullable Vector presence, List<Vector> fields) {
    return new StructVector(type, presence, fields);
  }

  /** As {@link #of}, for fields that may hold anything where the struct is null. */
  public static StructVector masked(DataType type, Vector presence, List<Vector> fields) {
    Vector rows =
        new Kernel(
            DataType.LONG,
            (in, out) -> System.arraycopy(in[0].values, 0, out.values, 0, out.size),
            Sequence.ROWS,
            presence);
    return of(type, presence, fields.stream().map(field -> Gather.of(field, rows)).toList());
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    if (presence != null) {
      out.addNulls(scan.read(presence));
    }
    return NestedBatches.struct(type(), fields.stream().map(scan::read).toArray(Batch[]::new), out);
  }

  @Override
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    Vector present = presence == null ? null : presence.ofParts(all, first, some);
    List<Vector> own =
        fields.stream()
            .flatMap(field -> Stream.ofNullable(field.ofParts(all, first, some)))
            .toList();
    boolean whole = own.size() == fields.size() && (present != null || presence == null);
    return whole ? of(type(), present, own) : null;
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(presence != null && presence.summary().nulls());
  }

  @Override
  public boolean isAtHand() {
    return (presence == null || presence.isAtHand()) && fields.stream().allMatch(Vector::isAtHand);
  }
}
