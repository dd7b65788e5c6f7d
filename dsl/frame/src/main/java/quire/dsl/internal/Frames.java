package quire.dsl.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.internal.plan.Query;
import quire.dsl.Frame;

/** Lets Quire's other modules take a frame apart and make one, which its users cannot. */
public final class Frames {
  /** The parts of {@link Frame} that are not public. */
  public record Access(
      Function<Frame, Query> query,
      Function<Frame, Term> term,
      BiFunction<Query, Term, Frame> create) {}

  private static volatile @Nullable Access access;

  private Frames() {}

  /** Is called once, when {@link Frame} is initialised. */
  public static void open(Access parts) {
    access = parts;
  }

  public static Query query(Frame frame) {
    return access().query.apply(frame);
  }

  public static Term term(Frame frame) {
    return access().term.apply(frame);
  }

  public static Frame of(Query query, Term term) {
    return access().create.apply(query, term);
  }

  private static Access access() {
    if (access == null) {
      Frame.of();
    }
    return requireNonNull(access);
  }
}
