package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Signature;
import quire.core.internal.vector.Blame;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** An aggregate that a user has registered, as a statistic like any other. */
public final class UserStatistic<S> extends Accumulator {
  // A guess at what a state takes, which decides how many are held at a time.
  private static final int BYTES = 256;

  /** Adds the arguments of a row to a state, or to a new one if that is null. */
  @FunctionalInterface
  public interface Add<S> {
    S apply(@Nullable S state, Object[] arguments) throws Exception;
  }

  /** Joins the states of earlier and later rows. */
  @FunctionalInterface
  public interface Merge<S> {
    S apply(S earlier, S later) throws Exception;
  }

  /** Gives the result of a state. */
  @FunctionalInterface
  public interface Finish<S> {
    @Nullable Object apply(S state) throws Exception;
  }

  /** The user's code. */
  public record Steps<S>(Add<S> add, Merge<S> merge, Finish<S> finish) {}

  private final Signature signature;
  private final Steps<S> steps;
  private final List<Named> operands;
  // Null for a group with no rows so far.
  private final List<@Nullable S> states;
  private final long[] firstRows;

  private UserStatistic(Signature signature, Steps<S> steps, List<Named> operands, int groups) {
    this.signature = signature;
    this.steps = steps;
    this.operands = operands;
    states = new ArrayList<>(Collections.nCopies(groups, null));
    firstRows = new long[groups];
  }

  public static <S> AggregateFunction of(Signature signature, Steps<S> steps) {
    return new AggregateFunction(
        signature.key(), a -> aggregate(signature, steps, signature.operands(a)), true, a -> true);
  }

  private static <S> Aggregate aggregate(
      Signature signature, Steps<S> steps, List<Named> operands) {
    Vector[] inputs =
        Stream.concat(operands.stream().map(Named::vector), Stream.of(Sequence.ROWS))
            .toArray(Vector[]::new);
    Statistic statistic =
        new Statistic(
            signature.key(),
            signature.result(),
            BYTES,
            groups -> new UserStatistic<>(signature, steps, operands, groups),
            inputs);
    // In a pass of its own, its failure is not that of the other aggregates.
    return Merging.of(statistic, (pass, own) -> new Pass(pass.grouping()).get(own));
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] rows = in[operands.size()].values;
    for (int i = 0; i < count; i++) {
      int group = (int) ids[i];
      S state = states.get(group);
      if (state == null) {
        firstRows[group] = rows[i];
      }
      try {
        states.set(group, present(steps.add.apply(state, signature.values(in, i))));
      } catch (Exception e) {
        throw signature.failure(Blame.place(rows[i], operands, signature.values(in, i)), e);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Both are of one statistic.
  void merge(Accumulator later) {
    UserStatistic<S> other = (UserStatistic<S>) later;
    for (int group = 0; group < firstRows.length; group++) {
      S mine = states.get(group);
      S theirs = other.states.get(group);
      if (mine == null) {
        states.set(group, theirs);
        firstRows[group] = other.firstRows[group];
      } else if (theirs != null) {
        try {
          states.set(group, present(steps.merge.apply(mine, theirs)));
        } catch (Exception e) {
          throw failure("merge", group, e);
        }
      }
    }
  }

  @Override
  boolean rounds() {
    return true;
  }

  @Override
  void emit(int group, Batch out, int i) {
    S state = states.get(group);
    try {
      Values.set(signature.field(), out, i, state == null ? null : steps.finish.apply(state));
    } catch (Exception e) {
      throw failure("finish", group, e);
    }
  }

  private S present(@Nullable S state) {
    if (state == null) {
      throw new QuireException("A state cannot be null");
    }
    return state;
  }

  private QuireException failure(String step, int group, Exception cause) {
    return signature.failure(
        "to %s %s for the group of row %s"
            .formatted(
                step, Names.list(operands.stream().map(Named::name).toList()), firstRows[group]),
        cause);
  }
}
