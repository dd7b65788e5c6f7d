package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.FewTexts;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * A costly function of one column, which gives null for null. Over text it is computed once for
 * each entry of a dictionary, and an entry on which it fails matters only if a row has that entry.
 */
public final class PerValue extends Vector {
  private static final int MOST_REMEMBERED = 1 << 22;

  /** Sets slot {@code to}, perhaps to null, from value {@code from}, which is not null. */
  @FunctionalInterface
  public interface Rule {
    void apply(Batch in, int from, Batch out, int to);
  }

  /** The result for each entry of the source's one dictionary. */
  private record Answers(Batch results, boolean[] failed, Zone zone) {}

  /** The results for those entries of a passing dictionary that one scan has met. */
  private static final class Memo {
    final Batch results = new Batch();
    Dictionary dictionary = Dictionary.NONE;
    EntryCache places = new EntryCache();
  }

  private final Vector source;
  private final Rule rule;
  private final boolean throwing;
  private final Once<Optional<Answers>> answers = new Once<>(this::answerAll);

  public PerValue(DataType type, Vector source, Rule rule) {
    this(type, source, rule, true);
  }

  private PerValue(DataType type, Vector source, Rule rule, boolean throwing) {
    super(type, source);
    this.source = source;
    this.rule = rule;
    this.throwing = throwing;
  }

  /** Returns this with word of whether its rule may throw, which is otherwise assumed. */
  public PerValue failingIf(boolean mayThrow) {
    return new PerValue(type(), source, rule, mayThrow);
  }

  @Override
  public boolean mayFail() {
    return throwing || super.mayFail();
  }

  /** Applies a function to boxed values. A result that the type cannot hold is an error. */
  public static PerValue of(
      Named column, DataType type, Function<Object, ? extends @Nullable Object> function) {
    Field field = column.field().withType(type);
    DataType from = column.type();
    return new PerValue(
        type,
        column.vector(),
        (in, i, out, j) ->
            Values.set(field, out, j, function.apply(requireNonNull(Values.get(from, in, i)))));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch in = scan.read(source);
    out.addNulls(in);
    Answers all = answers.get().orElse(null);
    if (all != null) {
      lookUp(all, in, out);
    } else if (in.dictionary.isShared()
        && in.dictionary != Dictionary.NONE
        && !(source instanceof FewTexts few && few.hides())) {
      recall(scan.state(this, Memo.class, Memo::new), in, out);
    } else {
      for (int i = 0; i < out.size; i++) {
        if (!in.isNull(i)) {
          rule.apply(in, i, out, i);
        }
      }
    }
    return out;
  }

  private void lookUp(Answers all, Batch in, Batch out) {
    out.dictionary = all.results.dictionary;
    if (!in.hasNulls && !all.results.hasNulls) {
      long[] known = all.results.values;
      long[] codes = in.values;
      long[] values = out.values;
      for (int i = 0, count = out.size; i < count; i++) {
        values[i] = known[(int) codes[i]];
      }
      return;
    }
    for (int i = 0; i < out.size; i++) {
      if (!in.isNull(i)) {
        if (all.failed[in.code(i)]) {
          rule.apply(in, i, new Batch().reset(1), 0);
          throw new QuireException(
              "A function failed on a value, and then did not; it must depend on the value alone");
        }
        out.copy(i, all.results, in.code(i));
      }
    }
  }

  private void recall(Memo memo, Batch in, Batch out) {
    Batch results = memo.results;
    if (memo.dictionary != in.dictionary
        || results.size * 8L + results.dictionary.byteCount() > MOST_REMEMBERED) {
      memo.dictionary = in.dictionary;
      memo.places = new EntryCache();
      results.reset(0);
    }
    memo.places.map(
        in,
        out.values,
        i -> {
          if (!in.isNull(i)) {
            results.resize(results.size + 1);
            rule.apply(in, i, results, results.size - 1);
          }
          return results.size - 1;
        });
    for (int i = 0; i < out.size; i++) {
      if (!in.isNull(i)) {
        out.copy(i, results, out.code(i));
      }
    }
  }

  private Optional<Answers> answerAll() {
    Dictionary entries = Slots.isText(source.type()) ? source.dictionary() : null;
    if (entries == null) {
      return Optional.empty();
    }
    Layout parts = Layout.blocks(entries.size());
    Batch results = new Batch().reset(0);
    boolean[] failed = new boolean[entries.size()];
    Interner distinct = new Interner();
    long most = Caller.budget() / 4;
    AtomicBoolean stopped = new AtomicBoolean();
    Parallel.<Batch>ordered(
        "computing",
        parts.parts(),
        2 * Caller.threads(),
        () ->
            part ->
                answer(
                    entries,
                    parts.start(part),
                    stopped.get() ? parts.start(part) : parts.end(part),
                    failed),
        some -> {
          long[] codes = new long[some.dictionary.size()];
          Arrays.setAll(codes, code -> distinct.intern(some.dictionary, code));
          for (int i = 0; codes.length > 0 && i < some.size; i++) {
            some.values[i] = some.isNull(i) ? 0 : codes[some.code(i)];
          }
          some.dictionary = Dictionary.NONE;
          results.resize(results.size + some.size);
          results.copy(results.size - some.size, some, 0, some.size);
          stopped.set(distinct.footprint() > most);
        });
    if (stopped.get()) {
      return Optional.empty();
    }
    results.dictionary = Slots.isText(type()) ? distinct.entries().share() : Dictionary.NONE;
    return Optional.of(new Answers(results, failed, Zone.of(type(), results).withNulls(true)));
  }

  /** Returns the results of some entries, with text as codes into their distinct values. */
  private Batch answer(Dictionary entries, int from, int to, boolean[] failed) {
    Batch entry = new Batch().reset(1);
    entry.dictionary = entries;
    Batch one = new Batch();
    Batch results = new Batch().reset(to - from);
    Interner distinct = new Interner();
    boolean text = Slots.isText(type());
    long most = Caller.budget() / 4;
    for (int code = from; code < to; code++) {
      entry.values[0] = code;
      try {
        rule.apply(entry, 0, one.reset(1), 0);
      } catch (RuntimeException perhapsUnused) {
        Parallel.checkInterrupt();
        failed[code] = true;
      }
      if (failed[code] || one.isNull(0)) {
        results.setNull(code - from);
      } else {
        results.values[code - from] =
            text ? distinct.intern(one.dictionary, one.code(0)) : one.values[0];
      }
      if (distinct.entries().byteCount() > most) {
        results.size = code - from + 1;
        break;
      }
    }
    results.dictionary = distinct.entries();
    return results;
  }

  @Override
  public Zone summary() {
    return answers.get().map(Answers::zone).orElse(Zone.UNKNOWN);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return Slots.isText(type())
        ? answers.get().map(all -> all.results.dictionary).orElse(null)
        : null;
  }
}
