package quire.core.internal.vector;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;

/**
 * Takes any vector of lists or structs apart, lazily. Where the vector is a {@link ListVector} or a
 * {@link StructVector}, behind whatever moves rows, only the part that is asked for is read.
 * Otherwise the part is decoded from whole values. To take a batch apart, see {@link NestedBatches}
 * and {@link ListBatch}.
 */
public final class Nesting {
  private Nesting() {}

  /** Returns a BOOL that is null where a list or a struct is, and true elsewhere. */
  public static Vector presence(Vector nested) {
    return nested.push(
        leaf -> {
          Vector nulls =
              leaf instanceof StructVector struct
                  ? struct.presence
                  : leaf instanceof ListVector list ? list.lengths : leaf;
          return nulls == null
              ? new View(new Constant(DataType.BOOL, true))
              : new Kernel(
                  DataType.BOOL, (in, out) -> Arrays.fill(out.values, 0, out.size, 1), nulls);
        });
  }

  /** Returns a field of a struct. It is null where the struct is. */
  public static Vector field(Vector struct, int position) {
    return struct.push(
        leaf ->
            leaf instanceof StructVector columns
                ? new View(columns.fields.get(position))
                : new DecodedField(leaf, position));
  }

  /** Returns all fields of a struct. */
  public static List<Vector> fields(Vector struct) {
    return IntStream.range(0, struct.type().fields().size())
        .mapToObj(i -> field(struct, i))
        .toList();
  }

  /** Returns the length of each list as a LONG, which is null where the list is. */
  public static Vector lengths(Vector list) {
    Kernel.Loop count =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = out.isNull(i) ? 0 : NestedBatches.length(list.type(), in[0], i);
          }
        };
    return list.push(
        leaf ->
            leaf instanceof ListVector columns
                ? new View(columns.lengths)
                : new Kernel(DataType.LONG, count, leaf));
  }

  /** Returns the lists of what a function of single values makes of each element. */
  public static Vector mapElements(Vector list, UnaryOperator<Vector> function) {
    DataType element = list.type().element();
    Vector model = function.apply(new Placeholder(element, 1));
    return list.push(
        leaf ->
            leaf instanceof ListVector columns
                ? columns.with(function.apply(new View(columns.elements)))
                : new Vector(DataType.list(model.type()), leaf, model) {
                  @Override
                  protected Batch fill(Scan scan, Batch out) {
                    ListBatch in = ListBatch.read(scan, leaf);
                    Vector mapped = function.apply(new BatchVector(element, in.values));
                    out.addNulls(in.lists);
                    return NestedBatches.list(
                        type(), in.offsets, BatchVector.readAll(mapped, in.values.size), out);
                  }
                });
  }

  /**
   * Returns what a function makes of lists if they turn out to be a {@link ListVector}, at whatever
   * rows, and otherwise another vector with the same values.
   */
  public static Vector orElse(
      Vector list, Function<ListVector, Vector> ofColumns, Vector otherwise) {
    return new Deferred(
        otherwise.type(),
        () -> {
          ListVector columns = asColumns(list);
          return columns == null ? otherwise : ofColumns.apply(columns);
        },
        otherwise);
  }

  /** Lays out stretches of some lengths, of which a null is 0. */
  public static Stretches stretches(Vector lengths, int rows) {
    return Stretches.of(orZero(lengths), rows, Layout::checkRows);
  }

  /** Returns the sum of some lengths. */
  public static long total(Vector lengths, int rows) {
    return totals(lengths, Layout.blocks(rows)).stream().mapToLong(Long::longValue).sum();
  }

  /**
   * Returns the elements of the first lists, one list after another, as a vector with as many rows
   * as the {@link #total} of their {@link #lengths}.
   */
  public static Vector flatten(Vector list, Extent rows) {
    return new Deferred(list.type().element(), () -> flatten(list, rows.size()), list);
  }

  private static Vector flatten(Vector list, int rows) {
    ListVector columns = asColumns(list);
    if (columns != null) {
      return columns.flatten(rows);
    }
    DataType element = list.type().element();
    if (Deferred.force(list) instanceof Concat concat) {
      Layout all = concat.partRows();
      Layout parts =
          Layout.of(
              all.parts(), part -> Math.max(0, Math.min(rows, all.end(part)) - all.start(part)));
      List<Long> totals =
          Parallel.map(
              "counting",
              parts.parts(),
              part ->
                  parts.size(part) == 0 ? 0 : total(lengths(concat.part(part)), parts.size(part)));
      return joined(element, totals, part -> flatten(concat.part(part), parts.size(part)));
    }
    if (element.isStruct() && origin(list) instanceof Concat) {
      Extent size = Extent.of(rows);
      return StructVector.of(
          element,
          flatten(mapElements(list, Nesting::presence), size),
          IntStream.range(0, element.fields().size())
              .mapToObj(i -> flatten(mapElements(list, struct -> field(struct, i)), size))
              .toList());
    }
    return decode(list, rows).elements;
  }

  /** Returns the first lists in a form whose lengths and elements are cheap to read apart. */
  public static Vector columnar(Vector list, int rows) {
    // Moved lists of scalars are quicker to copy than to follow. Of structs, a field may be all
    // that is read.
    boolean moved = Deferred.force(list) instanceof Gather && !list.type().element().isNested();
    return !moved && isColumnar(list) ? list : decode(list, rows);
  }

  private static ListVector decode(Vector list, int rows) {
    DataType element = list.type().element();
    Layout blocks = Layout.blocks(rows);
    try (Store store = new Store()) {
      List<List<List<Run>>> runs =
          Parallel.map(
              "computing",
              blocks.parts(),
              block -> {
                ColumnBuilder lengths = new ColumnBuilder(DataType.LONG, store);
                ColumnBuilder elements = new ColumnBuilder(element, store);
                Batch counts = new Batch();
                Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
                while (scan.next(() -> ListBatch.read(scan, list))) {
                  ListBatch in = ListBatch.read(scan, list);
                  lengths.add(in.lengths(counts));
                  elements.add(in.values);
                }
                return List.of(lengths.finish(), elements.finish());
              });
      return ListVector.ofLengths(
          Stored.of(DataType.LONG, runs.stream().map(both -> both.get(0)).toList()),
          Extent.of(rows),
          Stored.of(element, runs.stream().map(both -> both.get(1)).toList()));
    }
  }

  private static Vector joined(DataType type, List<Long> sizes, IntFunction<Vector> parts) {
    Layout layout = Layout.of(sizes.size(), sizes::get);
    List<Vector> lazy =
        IntStream.range(0, sizes.size())
            .<Vector>mapToObj(part -> new Deferred(type, () -> parts.apply(part)))
            .toList();
    Once<Zone> summary =
        new Once<>(
            () ->
                Parallel.map(
                        "measuring",
                        lazy.size(),
                        part -> layout.size(part) == 0 ? Zone.EMPTY : lazy.get(part).summary())
                    .stream()
                    .reduce(Zone.EMPTY, Zone::union));
    return new Concat(type, () -> layout, lazy::get) {
      @Override
      public Zone summary() {
        return summary.get();
      }
    };
  }

  /** Returns some values with nothing left to compute, and each part in a column of its own. */
  public static Vector stored(Vector vector, int rows) {
    if (vector.type().isList()) {
      Vector list = columnar(vector, rows);
      Stored lengths = Materializer.vector(lengths(list), rows);
      long total = total(lengths, rows);
      return total > Integer.MAX_VALUE
          ? Materializer.vector(list, rows)
          : ListVector.ofLengths(
              lengths, Extent.of(rows), stored(flatten(list, rows), (int) total));
    }
    if (!vector.type().isStruct()) {
      return Materializer.stored(vector, rows);
    }
    Vector struct = isColumnar(vector) ? vector : Materializer.stored(vector, rows);
    return StructVector.of(
        vector.type(), Materializer.vector(presence(struct), rows), stored(fields(struct), rows));
  }

  /** As {@link #stored(Vector, int)}, for vectors of any types, which share their scans. */
  public static List<Vector> stored(List<Vector> vectors, int rows) {
    Iterator<Stored> flat =
        Materializer.vectors(
                vectors.stream().filter(each -> !each.type().isNested()).toList(), rows)
            .iterator();
    return vectors.stream()
        .map(each -> each.type().isNested() ? stored(each, rows) : flat.next())
        .toList();
  }

  /** Returns whether the parts of a vector's values can be read without computing them whole. */
  public static boolean isColumnar(Vector vector) {
    Vector origin = origin(vector);
    if (origin instanceof Concat concat) {
      return concat.partRows().rows() > 0 && isColumnar(concat.part(concat.partRows().partOf(0)));
    }
    return origin instanceof ListVector || origin instanceof StructVector;
  }

  private static @Nullable ListVector asColumns(Vector list) {
    Vector bare = Deferred.force(list);
    if (bare instanceof Gather gather) {
      ListVector source = asColumns(gather.source());
      return source == null ? null : source.at(gather.index());
    }
    return bare instanceof ListVector columns ? columns : null;
  }

  private static Vector origin(Vector vector) {
    Vector bare = Deferred.force(vector);
    return bare instanceof Gather gather ? origin(gather.source()) : bare;
  }

  private static List<Long> totals(Vector lengths, Layout blocks) {
    return Parallel.map(
        "counting",
        blocks.parts(),
        block -> {
          long sum = 0;
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
              scan.next(List.of(lengths)); ) {
            Batch batch = scan.read(lengths);
            for (int i = 0; i < batch.size; i++) {
              sum += batch.isNull(i) ? 0 : batch.values[i];
            }
          }
          return sum;
        });
  }

  private static Vector orZero(Vector lengths) {
    return new Vector(DataType.LONG, lengths) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(lengths);
        for (int i = 0; in.hasNulls && i < out.size; i++) {
          out.values[i] = in.nulls[i] ? 0 : in.values[i];
        }
        return in.hasNulls ? out : in;
      }
    };
  }
}
