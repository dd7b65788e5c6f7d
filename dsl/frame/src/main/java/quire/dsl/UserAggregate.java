package quire.dsl;

import org.jspecify.annotations.Nullable;

/**
 * A reduction of a group's rows, for {@link Extensions#aggregate}. Stretches of rows are added to
 * states of their own, on several threads, and those are merged in the order of the rows. Where the
 * rows are cut does not depend on the number of threads.
 *
 * <p>A state belongs to one thread at a time, so it may be changed in place, and is never null. A
 * row with a null argument is skipped, and a group with no other rows gives null.
 *
 * @param <S> the class of a state
 */
public interface UserAggregate<S> {
  /** Returns a new state, of no rows. */
  S start() throws Exception;

  /** Returns the state after one more row, whose arguments are as for a {@link UserFunction}. */
  S add(S state, Object[] arguments) throws Exception;

  /** Returns the state of the rows of one state, and then those of another. */
  S merge(S earlier, S later) throws Exception;

  /** Returns a value that the result's type holds exactly, or null. */
  @Nullable Object finish(S state) throws Exception;
}
