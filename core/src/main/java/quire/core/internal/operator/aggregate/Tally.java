package quire.core.internal.operator.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Apart;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sieve;
import quire.core.internal.vector.Vector;

/** The accumulators of some statistics for one range of groups, fed from a scan. */
final class Tally {
  private final List<Statistic> statistics;
  private final int groups;
  private final List<Accumulator> accumulators;

  Tally(List<Statistic> statistics, int groups) {
    this(statistics, groups, groups);
  }

  /** Makes room for more groups than there are: a lone group is summed in another order. */
  Tally(List<Statistic> statistics, int room, int groups) {
    this.statistics = statistics;
    this.groups = groups;
    accumulators = statistics.stream().map(statistic -> statistic.create().apply(room)).toList();
  }

  /**
   * Adds the rows of a stretch that pass a sieve.
   *
   * @param firstGroup the id of this tally's first group
   * @param source gives the vector that an input is read from
   */
  Tally add(
      Sieve sieve, int from, int to, Vector ids, int firstGroup, UnaryOperator<Vector> source) {
    List<List<Vector>> forms =
        statistics.stream()
            .map(s -> s.inputs().stream().map(source).map(s.form()).toList())
            .toList();
    List<Vector> wanted =
        Stream.concat(Stream.of(ids), forms.stream().flatMap(List::stream)).toList();
    sieve.forEach(from, to, wanted, scan -> add(scan, ids, firstGroup, forms));
    return this;
  }

  private void add(Scan scan, Vector ids, int firstGroup, List<List<Vector>> forms) {
    Present present = scan.state(Present.class, Present.class, Present::new);
    long[] own = present.rebase(scan.read(ids), firstGroup);
    for (int s = 0; s < statistics.size(); s++) {
      List<Vector> inputs = forms.get(s);
      if (s == 0 || !inputs.equals(forms.get(s - 1))) {
        Batch[] in = new Batch[inputs.size()];
        Arrays.setAll(in, i -> scan.read(inputs.get(i)));
        present.select(own, in, scan.count());
      }
      accumulators.get(s).add(scan, present.ids, present.in, present.count);
    }
  }

  void merge(Tally later) {
    each(
        s -> {
          accumulators.get(s).merge(later.accumulators.get(s));
          return s;
        });
  }

  /** Stores the results of each statistic. */
  List<List<Run>> finish(Store store) {
    return each(s -> finish(statistics.get(s), accumulators.get(s), store));
  }

  private List<Run> finish(Statistic statistic, Accumulator accumulator, Store store) {
    Batch out = new Batch();
    ColumnBuilder builder = new ColumnBuilder(statistic.type(), store);
    int results = groups * statistic.width();
    for (int from = 0; from < results; from += out.size) {
      accumulator.emit(from, out.reset(Math.min(Tuning.batch(), results - from)));
      builder.add(out);
    }
    return builder.finish();
  }

  /** Does a step for each statistic, which is a task of its own if the groups are many. */
  private <R> List<R> each(IntFunction<R> step) {
    return groups > Tuning.block() / 2
        ? Parallel.map("aggregating", statistics.size(), step)
        : IntStream.range(0, statistics.size()).mapToObj(step).toList();
  }

  /** The rows of a batch in which no input is null. */
  private static final class Present {
    private final Batch rebased = new Batch();
    private final Batch absent = new Batch();
    private final Batch keptIds = new Batch();
    private Batch[] kept = new Batch[0];
    long[] ids = new long[0];
    Batch[] in = new Batch[0];
    int count;

    long[] rebase(Batch groups, int first) {
      if (first == 0) {
        return groups.values;
      }
      long[] own = rebased.reset(groups.size).values;
      for (int i = 0; i < groups.size; i++) {
        own[i] = groups.values[i] - first;
      }
      return own;
    }

    void select(long[] allIds, Batch[] all, int size) {
      ids = allIds;
      in = all;
      count = size;
      absent.reset(size);
      for (Batch input : all) {
        absent.addNulls(input);
      }
      if (absent.hasNulls) {
        Apart.run(() -> drop(allIds, all, size));
      }
    }

    private void drop(long[] allIds, Batch[] all, int size) {
      ids = keptIds.reset(size).values;
      count = compact(allIds, absent.nulls, size, ids);
      if (kept.length < all.length) {
        kept = Stream.generate(Batch::new).limit(all.length).toArray(Batch[]::new);
      }
      for (int i = 0; i < all.length; i++) {
        kept[i].reset(size).dictionary = all[i].dictionary;
        compact(all[i].values, absent.nulls, size, kept[i].values);
      }
      in = kept;
    }

    private static int compact(long[] values, boolean[] nulls, int size, long[] out) {
      int count = 0;
      for (int i = 0; i < size; i++) {
        out[count] = values[i];
        count += nulls[i] ? 0 : 1;
      }
      return count;
    }
  }
}
