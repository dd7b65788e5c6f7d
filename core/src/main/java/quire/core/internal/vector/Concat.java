package quire.core.internal.vector;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Reopened;

/**
 * Consecutive parts as one vector: combined frames, partitions, row groups or chunks. A part is
 * asked for only when one of its rows is read. Columns with one layout share the scans of its
 * parts.
 */
public class Concat extends Vector {
  private final Supplier<Layout> layout;
  private final IntFunction<Vector> parts;

  /**
   * Creates a vector over parts that may be costly to open.
   *
   * @param layout gives the same layout each time
   * @param parts gives a part; it is called once per batch, so it must remember what it opens
   */
  public Concat(
      DataType type, Supplier<Layout> layout, IntFunction<Vector> parts, Vector... inputs) {
    super(type, inputs);
    this.layout = layout;
    this.parts = parts;
  }

  /** Returns the vector of parts that exist already. */
  public static Vector of(DataType type, Supplier<Layout> layout, List<Vector> parts) {
    return of(type, layout, parts, parts::get);
  }

  /** As that, where {@code partAt} gives each part: one of those vectors, or a stretch of one. */
  public static Vector of(
      DataType type, Supplier<Layout> layout, List<Vector> parts, IntFunction<Vector> partAt) {
    Once<Zone> summary =
        new Once<>(() -> parts.stream().map(Vector::summary).reduce(Zone.EMPTY, Zone::union));
    Once<Optional<Dictionary>> common =
        new Once<>(
            () -> {
              Dictionary first = parts.isEmpty() ? null : parts.get(0).dictionary();
              return Optional.ofNullable(first)
                  .filter(one -> parts.stream().allMatch(part -> part.dictionary() == one));
            });
    return new Concat(type, layout, partAt, parts.toArray(Vector[]::new)) {
      @Override
      protected Zone partZone(int part, int row, boolean open) {
        return partAt.apply(part).zone(row, open);
      }

      @Override
      public Zone summary() {
        return summary.get();
      }

      @Override
      public @Nullable Dictionary dictionary() {
        return common.get().orElse(null);
      }

      // Stacks of slices of the same stacks would otherwise ask each of them again and again.
      private volatile boolean atHand;

      @Override
      public boolean isAtHand() {
        // Not a stream, whose frames would be too many for a deep chain.
        for (int part = 0; part < parts.size() && !atHand; part++) {
          if (!parts.get(part).isAtHand()) {
            return false;
          }
        }
        atHand = true;
        return true;
      }
    };
  }

  /** Returns the zone of a part at one of its own rows. Override it to answer from statistics. */
  protected Zone partZone(int part, int row, boolean open) {
    return open ? parts.apply(part).zone(row, true) : Zone.UNKNOWN;
  }

  @Override
  public final Zone zone(int row, boolean open) {
    Layout all = layout.get();
    int part = all.partOf(row);
    Zone zone = partZone(part, row - all.start(part), open);
    return zone.endingAt(all.start(part) + Math.min(zone.end(), all.end(part) - all.start(part)));
  }

  @Override
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    Concat whole = this;
    return layout.get() != all
        ? null
        : new Concat(type(), () -> some, part -> parts.apply(first + part)) {
          @Override
          protected Zone partZone(int part, int row, boolean open) {
            return whole.partZone(first + part, row, open);
          }

          @Override
          public Zone summary() {
            return whole.summary();
          }

          @Override
          public @Nullable Dictionary dictionary() {
            return whole.dictionary();
          }

          @Override
          public boolean isAtHand() {
            return whole.isAtHand();
          }

          @Override
          public boolean mayFail() {
            return whole.mayFail();
          }
        };
  }

  @Override
  public Vector written() {
    Map<Integer, Vector> texts = new ConcurrentHashMap<>();
    return new Concat(
        DataType.STRING,
        layout,
        part -> texts.computeIfAbsent(part, any -> parts.apply(part).written()));
  }

  @Override
  public Vector push(UnaryOperator<Vector> function) {
    Vector model = function.apply(new Placeholder(type(), 1));
    Once<Reopened<Vector>> pushed =
        new Once<>(
            () -> Reopened.files(layout.get().parts(), part -> parts.apply(part).push(function)));
    return new Concat(model.type(), layout, part -> pushed.get().apply(part), this, model);
  }

  /** Reads lists from a part, if one has all the rows. */
  @Nullable ListBatch lists(Scan scan) {
    Layout all = layout.get();
    List<Visit> visits = scan.state(all, Router.class, Router::new).split(scan, all);
    return visits.size() == 1
        ? ListBatch.read(visits.get(0).scan, parts.apply(visits.get(0).part))
        : null;
  }

  public Layout partRows() {
    return layout.get();
  }

  public Vector part(int part) {
    return parts.apply(part);
  }

  @Override
  protected final Batch fill(Scan scan, Batch out) {
    Layout all = layout.get();
    List<Visit> visits = scan.state(all, Router.class, Router::new).split(scan, all);
    if (visits.size() == 1) {
      return visits.get(0).scan.read(parts.apply(visits.get(0).part));
    }
    out.dictionary = Objects.requireNonNullElse(dictionary(), Dictionary.NONE);
    for (Visit visit : visits) {
      Batch found = visit.scan.read(parts.apply(visit.part));
      for (int i = 0; i < found.size; i++) {
        out.copy(visit.slots.getInt(i), found, i);
      }
    }
    return out;
  }

  @Override
  public final int selectBetween(Scan scan, long least, long most, int[] slots) {
    Layout all = layout.get();
    List<Visit> visits =
        scan.count() == 0 ? List.of() : scan.state(all, Router.class, Router::new).split(scan, all);
    return visits.size() == 1
        ? parts.apply(visits.get(0).part).selectBetween(visits.get(0).scan, least, most, slots)
        : super.selectBetween(scan, least, most, slots);
  }

  /** The rows that a batch takes from one part, and the slots that they go to. */
  private static final class Visit {
    final int part;
    final Scan scan = new Scan();
    final IntArrayList rows = new IntArrayList();
    final IntArrayList slots = new IntArrayList();

    Visit(int part) {
      this.part = part;
    }
  }

  /** Divides the rows of a scan among the parts. It keeps only the scans that are in use. */
  private static final class Router {
    private final List<Visit> visits = new ArrayList<>();
    private long stamp = -1;

    List<Visit> split(Scan outer, Layout layout) {
      if (stamp == outer.stamp()) {
        return visits;
      }
      Int2ObjectOpenHashMap<Visit> known = new Int2ObjectOpenHashMap<>(visits.size());
      for (Visit visit : visits) {
        visit.rows.clear();
        visit.slots.clear();
        known.put(visit.part, visit);
      }
      visits.clear();
      int count = outer.count();
      int first = layout.partOf(outer.least());
      boolean single = outer.greatest() < layout.end(first);
      if (single) {
        visits.add(known.computeIfAbsent(first, Visit::new));
        visits.get(0).scan.follow(outer, -layout.start(first));
      }
      for (int i = 0; i < count && !single; ) {
        int part = layout.partOf(outer.row(i));
        int start = layout.start(part);
        int end = layout.end(part);
        Visit visit = known.computeIfAbsent(part, Visit::new);
        if (visit.slots.isEmpty()) {
          visits.add(visit);
        }
        if (outer.isRun()) {
          int length = Math.min(count - i, end - outer.row(i));
          visit.scan.seek(outer.row(i) - start, length);
          for (int slot = i; slot < i + length; slot++) {
            visit.slots.add(slot);
          }
          i += length;
        } else {
          for (int[] rows = outer.rows(); i < count && rows[i] >= start && rows[i] < end; i++) {
            visit.rows.add(rows[i] - start);
            visit.slots.add(i);
          }
          visit.scan.seek(visit.rows.elements(), visit.rows.size());
        }
      }
      stamp = outer.stamp();
      return visits;
    }
  }
}
