package quire.sql.internal.bind;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.Definition;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Functions;
import quire.core.internal.plan.Query;
import quire.dsl.Frame;
import quire.dsl.internal.Frames;
import quire.dsl.internal.Term;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/** What the parts of one statement share while it is bound, which happens on one thread. */
final class Binding {
  static final int MOST_DEPTH = 500;

  final Parsed parsed;
  final TableLookup tables;

  /** The column that each COLUMNS(...) stands for, in the copy of its item that is being bound. */
  final Map<Object, Expression> chosen = new IdentityHashMap<>();

  private final List<? extends @Nullable Object> parameters;
  private final Map<String, Integer> names = new HashMap<>();
  private final Map<Object, Query> sources = new IdentityHashMap<>();
  private final List<Object> inputs = new ArrayList<>();
  private final Map<Expression, Object> mentions = new HashMap<>();
  private @Nullable Object place;
  private @Nullable Instant now;
  private int depth;

  Binding(Parsed parsed, TableLookup tables, List<? extends @Nullable Object> parameters) {
    this.parsed = parsed;
    this.tables = tables;
    this.parameters = new ArrayList<>(parameters);
  }

  /** Returns the key by which a written name is matched. */
  static String key(String written) {
    return Parsed.unquote(written).toLowerCase(Locale.ROOT);
  }

  /** Checks that a node is allowed and binds it, so that any error points at it. */
  <T> T at(Object node, Supplier<T> bind) {
    Object outer = place;
    place = Parsed.isPlaced(node) ? node : place;
    try {
      if (++depth > MOST_DEPTH) {
        throw tooDeep();
      }
      allow(node);
      return bind.get();
    } catch (QuireException e) {
      throw e instanceof SqlError
          ? e
          : parsed
              .text()
              .error(SqlError.Kind.INVALID, parsed.offset(place), "" + e.getMessage(), e);
    } finally {
      place = outer;
      depth--;
    }
  }

  void allow(Object node) {
    Optional<String> excess = Allowed.excess(node);
    if (excess.isPresent()) {
      throw refuse(excess.get());
    }
  }

  SqlError tooDeep() {
    return error(
        SqlError.Kind.LIMIT,
        "Operators, aliases and tables may build on each other at most " + MOST_DEPTH + " deep");
  }

  /** Notes where a column is used outside an aggregate. */
  void mention(Expression column, Object node) {
    mentions.putIfAbsent(column, node);
  }

  SqlError ungrouped(Ref column) {
    return parsed.error(
        SqlError.Kind.INVALID,
        mentions.getOrDefault(column, place),
        "Column '%s' must be in GROUP BY or inside an aggregate, such as any_value"
            .formatted(Ops.shown(column)));
  }

  SqlError refuse(String what) {
    return error(SqlError.Kind.UNSUPPORTED, what + " is not supported");
  }

  SqlError error(SqlError.Kind kind, String message) {
    return parsed.error(kind, place, message);
  }

  SqlError unknown(SqlError.Kind kind, String what, String name, Collection<String> known) {
    return parsed.unknown(kind, place, what, name, known);
  }

  /** Returns a column of the plan, with a name that no other in the statement has. */
  Ref fresh(String name, DataType type) {
    int count = names.merge(name, 1, Integer::sum);
    return count == 1 ? new Ref(name, type, 1, false) : fresh(name + "#" + count, type);
  }

  /** Returns the table that a node names, opened once however often the node is bound. */
  Query source(Object node, Supplier<Cursor> open) {
    return sources.computeIfAbsent(
        node,
        any -> {
          Frame frame = Frame.of(open.get());
          inputs.add(Frames.term(frame));
          return Frames.query(frame);
        });
  }

  @Nullable Object parameter(int number) {
    if (number < 1 || number > parameters.size()) {
      throw new QuireException("Parameter " + number + " has no value");
    }
    return parameters.get(number - 1);
  }

  /**
   * Returns a function that a user has registered. It hides SQL's own, so that a program keeps its
   * meaning when a release adds one of the same name. What it does has no text to be cached under.
   */
  Optional<Definition> userFunction(String name) {
    Optional<Definition> function = Functions.user(name);
    if (function.isPresent() && !inputs.contains(Term.LAMBDA)) {
      inputs.add(Term.LAMBDA);
    }
    return function;
  }

  /** Returns the moment at which the statement first asked for it. */
  Instant now() {
    if (now == null) {
      now = Instant.now().truncatedTo(ChronoUnit.MICROS);
      inputs.add(now);
    }
    return now;
  }

  /** Returns a new seed for random numbers, which are then the same whenever they are read. */
  long seed() {
    long seed = new SplittableRandom().nextLong();
    inputs.add(seed);
    return seed;
  }

  /** Returns the text of everything that the result depends on. */
  Term term() {
    return Term.of("sql", parsed.text().toString(), parameters, List.copyOf(inputs));
  }
}
