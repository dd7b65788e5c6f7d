package quire.examples.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import quire.core.DataType;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.operator.join.JoinTable;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * The hot kernels under JMH, in nanoseconds for each row on one thread. The peer is {@link
 * #plainLoop}, a sum over an array.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelBench.ROWS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Dquire.threads=1")
public class KernelBench {
  static final int ROWS = 1 << 21;

  private final SplittableRandom random = new SplittableRandom(1);
  private final double[] array = random.doubles(ROWS).toArray();
  private final Stored reals = Stored.ofSlots(DataType.DOUBLE, ROWS, i -> Slots.bits(array[i]));
  private final Stored narrow = Stored.ofSlots(DataType.LONG, ROWS, i -> random.nextInt(2500));
  private final Stored sparse =
      Stored.ofSlots(DataType.LONG, ROWS, i -> Interner.mix(random.nextInt(ROWS / 4)));
  private final JoinTable dense =
      new JoinTable(List.of(Stored.ofSlots(DataType.LONG, 500, i -> 5L * i)), 500);
  private final JoinTable hashed =
      new JoinTable(List.of(Stored.ofSlots(DataType.LONG, ROWS / 8, Interner::mix)), ROWS / 8);

  @Benchmark
  public double plainLoop() {
    double sum = 0;
    for (double value : array) {
      sum += value;
    }
    return sum;
  }

  @Benchmark
  public long sum() {
    return first(Aggregates.sum(Named.of("x", reals)).over(Grouping.whole(ROWS)));
  }

  @Benchmark
  public long sumByGroup() {
    return first(Aggregates.sum(Named.of("x", reals)).over(new Grouping(narrow, ROWS, 2500, true)));
  }

  @Benchmark
  public int filter() {
    return Where.all(Comparison.LT.of(narrow, Constant.of(250)), ROWS).size();
  }

  @Benchmark
  public int probeBitmap() {
    return Where.all(dense.probe(List.of(narrow), Extent.of(ROWS)).found(), ROWS).size();
  }

  @Benchmark
  public int probeHashTable() {
    return Where.all(hashed.probe(List.of(sparse), Extent.of(ROWS)).found(), ROWS).size();
  }

  @Benchmark
  public int groupByHash() {
    return Groups.of(List.of(sparse), ROWS).count();
  }

  @Benchmark
  public long sort() {
    return first(Order.of(List.of(SortKey.ascending(reals)), ROWS));
  }

  private static long first(Vector vector) {
    return new Scan().seek(0, 1).read(vector).values[0];
  }
}
