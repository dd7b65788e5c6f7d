package quire.io.arrow.internal;

import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Nester;

/**
 * Makes vectors that read arrays in place. They touch nothing until they are read, so one can be
 * made just to learn its type.
 *
 * @param what the column, for messages
 */
record ArrayVectors(Region file, String what) {
  /**
   * An array, and the structs of the same rows that it lies in. It is null wherever one of them is.
   */
  record Place(Supplier<Array> array, @Nullable Place struct) {
    Place child(int position, boolean sameRows) {
      return new Place(() -> array.get().children().get(position), sameRows ? this : null);
    }

    private void addNulls(Scan scan, Batch out) {
      for (Place around = this; around != null; around = around.struct) {
        around.array.get().addNulls(scan, out);
      }
    }

    private boolean hasNulls() {
      return array.get().hasNulls() || (struct != null && struct.hasNulls());
    }
  }

  /** Gives a number for a row of an array that is not null there. */
  @FunctionalInterface
  private interface Numbering {
    long of(Array array, long row);
  }

  Vector of(Node node, Place place, Nester nester) {
    if (node.isScalar()) {
      return nester.scalar(
          vector(
              node.type,
              (scan, out) -> {
                if (place.struct != null) {
                  place.struct.addNulls(scan, out);
                }
                place.array.get().read(scan, out);
              }));
    }
    return switch (node.form) {
      case STRUCT ->
          nester.struct(
              numbers(place, (array, row) -> 1),
              node.children.stream().map(child -> child.name).toList(),
              children(node, place, true, nester.inner()));
      case SPARSE_UNION, DENSE_UNION ->
          Nester.union(
              numbers(place, Array::option),
              numbers(place, Array::placeInOption),
              children(node, place, false, Nester.TEXT));
      case RUNS ->
          Gather.of(
              of(node.children.get(1), place.child(1, false), nester),
              numbers(place, Array::runOf));
      case CODES ->
          Gather.of(
              entries(Objects.requireNonNull(node.entries), place, nester),
              numbers(place, Array::code));
      default -> lists(node, place, nester);
    };
  }

  private List<Vector> children(Node node, Place place, boolean sameRows, Nester nester) {
    return IntStream.range(0, node.children.size())
        .mapToObj(i -> of(node.children.get(i), place.child(i, sameRows), nester))
        .toList();
  }

  private Vector lists(Node node, Place place, Nester nester) {
    Vector starts = numbers(place, Array::start);
    Vector lengths = numbers(place, Array::size);
    boolean map = node.form == Node.Form.MAP;
    List<Vector> parts =
        map
            ? children(node.children.get(0), place.child(0, false), true, nester.entries())
            : children(node, place, false, nester.inner());
    Function<Boolean, Vector> lists =
        dense ->
            map
                ? nester.map(starts, lengths, parts.get(0), parts.get(1), dense)
                : nester.list(starts, lengths, parts.get(0), dense);
    return new Deferred(
        lists.apply(false).type(),
        () -> lists.apply(Damage.guard(file, what, () -> isDense(node, place))));
  }

  /** A list that is null may still span elements, which are then to be passed over. */
  private static boolean isDense(Node node, Place place) {
    Array array = place.array.get();
    if (node.form == Node.Form.LIST_VIEW || array.length() == 0 || array.start(0) != 0) {
      return false;
    }
    Batch nulls = new Batch();
    for (Scan scan = new Scan().over(0, place.hasNulls() ? Layout.checkRows(array.length()) : 0);
        scan.next(); ) {
      place.addNulls(scan, nulls.reset(scan.count()));
      for (int i = 0; i < nulls.size; i++) {
        if (nulls.isNull(i) && array.start(scan.row(i) + 1L) != array.start(scan.row(i))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the entries of a dictionary, which several batches may have added to. */
  private Vector entries(Node node, Place codes, Nester nester) {
    DataType type = of(node, new Place(codes.array, null), nester).type();
    return new Deferred(
        type,
        () ->
            Damage.guard(
                file,
                what,
                () -> {
                  List<Array> all = Objects.requireNonNull(codes.array.get().entries()).arrays();
                  Layout layout = Layout.of(all.size(), i -> all.get(i).length());
                  return Concat.of(
                      type,
                      () -> layout,
                      all.stream()
                          .map(array -> of(node, new Place(() -> array, null), nester))
                          .toList());
                }));
  }

  private Vector numbers(Place place, Numbering numbering) {
    return vector(
        DataType.LONG,
        (scan, out) -> {
          place.addNulls(scan, out);
          Array array = place.array.get();
          Damage.check(scan.greatest() < array.length(), "an array is too short");
          for (int i = 0; i < out.size; i++) {
            out.values[i] = out.isNull(i) ? 0 : numbering.of(array, scan.row(i));
          }
        });
  }

  private Vector vector(DataType type, BiConsumer<Scan, Batch> read) {
    return new Vector(type) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        return Damage.guard(
            file,
            what,
            () -> {
              read.accept(scan, out);
              return out;
            });
      }
    };
  }
}
