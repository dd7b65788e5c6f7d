package quire.dsl;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;

/**
 * An immutable recipe for a column, such as {@code col("amount").div(col("qty")).as("price")}. Its
 * names and types are checked when a verb takes it.
 *
 * <p>An operand is another expression or a literal; a string is a literal. Null in gives null out,
 * and logic has three values. An expression takes the name of its leftmost column.
 */
public final class Expr extends ExprWindows.Layer {
  private static final int MAX_DEPTH = 500;
  final Function<Scope, Output> binder;
  final @Nullable ColumnSelection selection;
  private final @Nullable String name;
  private final int depth;
  // What dt() starts from. A function that moves times hands on its own.
  private final TimeRules rules;

  Expr(Term term, @Nullable String name, List<Expr> inputs, Function<Scope, Output> binder) {
    this(term, name, inputs, binder, TimeRules.USUAL);
  }

  private Expr(
      Term term,
      @Nullable String name,
      List<Expr> inputs,
      Function<Scope, Output> binder,
      TimeRules rules) {
    this(term, name, inputs, binder, rules, ColumnSelection.of(inputs));
  }

  Expr(
      Term term,
      @Nullable String name,
      List<Expr> inputs,
      Function<Scope, Output> binder,
      TimeRules rules,
      @Nullable ColumnSelection selection) {
    super(term);
    this.rules = rules;
    this.selection = selection;
    this.name = name;
    this.binder = binder;
    depth = 1 + inputs.stream().mapToInt(input -> input.depth).max().orElse(0);
    if (depth > MAX_DEPTH) {
      throw new QuireException(
          "An expression may nest at most "
              + MAX_DEPTH
              + " deep; use in() for a long list of values, or several steps");
    }
  }

  private Expr(Expr same, TimeRules rules) {
    super(same.term);
    this.rules = rules;
    selection = same.selection;
    name = same.name;
    binder = same.binder;
    depth = same.depth;
  }

  /** Returns an expression as it is, and any other value as a literal. */
  static Expr of(@Nullable Object operand) {
    if (operand instanceof Expr expression) {
      return expression;
    }
    return literal(operand, operand == null ? DataType.BOOL : Values.typeOf(operand));
  }

  static Expr literal(@Nullable Object value, DataType type) {
    Literal constant = Literal.of(type, value);
    Object shown = type.isNested() ? Texts.json(constant.constant().value()) : value;
    boolean plain = value != null && !type.isNested() && Values.typeOf(value).equals(type);
    return new Expr(
        plain ? Term.of("lit", value) : Term.of("lit", shown, type),
        null,
        List.of(),
        scope -> Output.of("literal", constant));
  }

  /** Returns an expression computed in a scope, under the name of the leftmost named input. */
  static Expr derive(Term term, List<Expr> inputs, Function<Scope, Expression> compute) {
    String name =
        inputs.stream().map(input -> input.name).filter(Objects::nonNull).findFirst().orElse(null);
    return new Expr(
        term,
        name,
        inputs,
        scope -> Output.of(Objects.requireNonNullElse(name, "literal"), compute.apply(scope)));
  }

  /** Returns an aggregate of some inputs, named after the first and the function. */
  static Expr aggregate(
      String function, Term term, List<Expr> inputs, Function<Scope, Expression> ofRows) {
    return named(function, term, inputs, scope -> scope.aggregate(ofRows));
  }

  /** Returns what other expressions compute, under the text and the name of one function. */
  static Expr composed(String function, Term term, List<Expr> inputs, Expr value) {
    return named(function, term, inputs, scope -> scope.bind(value).value());
  }

  /** Returns an expression named after its first input and its function. */
  static Expr named(
      String function, Term term, List<Expr> inputs, Function<Scope, Expression> compute) {
    String name =
        inputs.isEmpty() || inputs.get(0).name == null
            ? function
            : inputs.get(0).name + "_" + function;
    return new Expr(term, name, inputs, scope -> Output.of(name, compute.apply(scope)));
  }

  static List<Term> terms(List<Expr> expressions) {
    return expressions.stream().map(expression -> expression.term).toList();
  }

  /** Returns a call of a function of the registry, whose text is given. */
  static Expr call(Term term, String function, List<Expr> inputs, Object... options) {
    return derive(
        term, inputs, scope -> Call.of(function, scope.bind(inputs), Arrays.asList(options)));
  }

  /** Returns this under another name. */
  public Expr as(String newName) {
    return new Expr(
        term.call("as", newName),
        newName,
        List.of(this),
        scope -> scope.bind(this).as(newName),
        rules);
  }

  /**
   * Returns this with its aggregates and window functions computed for each group of the keys. An
   * aggregate is repeated in every row of its group.
   */
  public Expr over(String... keys) {
    List<String> names = List.of(keys);
    return over(term.call("over", names), names.stream().map(Quire::col).toList());
  }

  /** As {@link #over(String...)}, for the groups of some expressions. */
  public Expr over(Expr key, Expr... more) {
    List<Expr> keys = Stream.concat(Stream.of(key), Stream.of(more)).toList();
    return over(term.call("over", terms(keys)), keys);
  }

  private Expr over(Term text, List<Expr> keys) {
    return rescoped(text, keys, scope -> scope.over(keys));
  }

  /**
   * Returns this with its windows and aggregates following an order, and not that of the rows,
   * which stay where they are. Ties keep the order of their rows, and nulls come last. An aggregate
   * still covers its whole group.
   *
   * <pre>{@code
   * col("qty").cumSum().over("store").orderBy(asc("date"))
   * }</pre>
   */
  public Expr orderBy(SortOrder... order) {
    List<SortOrder> keys = List.of(order);
    return rescoped(
        term.call("orderBy", SortOrder.terms(order)),
        keys.stream().map(each -> each.key).toList(),
        scope -> scope.orderedBy(keys));
  }

  private Expr rescoped(Term text, List<Expr> keys, UnaryOperator<Scope> change) {
    return new Expr(
        text,
        name,
        Stream.concat(Stream.of(this), keys.stream()).toList(),
        scope -> change.apply(scope).bind(this),
        rules);
  }

  /** Returns this where it is not null, and the operand elsewhere. */
  public Expr fillNull(Object operand) {
    return binary("fillNull", "coalesce", operand);
  }

  /**
   * Returns this in another type. A floating type takes the nearest value; any other must hold the
   * very value, or reading it is an error. Text is read and written as in a CSV file.
   */
  public Expr cast(DataType type) {
    return unary("cast", type);
  }

  /**
   * Applies a filter of jq to JSON text, a list or a struct. The result is STRING: a string as it
   * is, null for null or no output, and anything else as JSON, which {@link #cast} reads. Several
   * outputs are an error. It needs {@code quire-json}.
   */
  public Expr jq(String filter) {
    return unary("jq", filter);
  }

  /** As {@link #cast}, with null for a value that does not convert. */
  public Expr tryCast(DataType type) {
    return unary("tryCast", type);
  }

  /** As {@link #cast}, but rounds digits that the type cannot hold, as CAST does in SQL. */
  public Expr convert(DataType type) {
    return unary("convert", type);
  }

  /** As {@link #convert}, with null for a value that does not convert. */
  public Expr tryConvert(DataType type) {
    return unary("tryConvert", type);
  }

  /**
   * Applies a function to each value that is not null. It must depend on the value alone: it may be
   * called from several threads, more or less than once for a row, and on text that was filtered
   * out.
   *
   * <pre>{@code
   * col("item").map(String.class, DataType.INT, String::hashCode)
   * }</pre>
   */
  public <T> Expr map(
      Class<T> javaClass, DataType type, Function<? super T, ? extends @Nullable Object> function) {
    return call(
        term.call("map", type, Term.LAMBDA), "map", List.of(this), javaClass, type, function);
  }

  /** Returns the functions of text. */
  public TextFunctions str() {
    return new TextFunctions(this);
  }

  /** Returns the functions of dates and times, in the zone of those that moved this, or in UTC. */
  public TimeFunctions dt() {
    return new TimeFunctions(this, rules);
  }

  /** Returns this as times that {@link #dt} sees by some rules. */
  Expr following(TimeRules others) {
    return new Expr(this, others);
  }

  /** Returns the functions of lists. */
  public ListFunctions list() {
    return new ListFunctions(this);
  }

  /**
   * Returns a field of a struct, under the field's name. Of a list of structs it is the list of
   * that field. JSON text is read as {@link ListFunctions} says.
   */
  public Expr field(String fieldName) {
    return new Expr(
        term.call("field", fieldName),
        fieldName,
        List.of(this),
        scope ->
            Output.of(
                fieldName,
                Call.of(
                    "field", List.of(scope.nested(scope.bind(this), false)), List.of(fieldName))));
  }

  Expr withMetadata(String key, String value) {
    return new Expr(
        term.call("withMetadata", key, value),
        name,
        List.of(this),
        scope -> {
          Output column = scope.bind(this);
          return new Output(column.field().withMetadata(key, value), column.value());
        });
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
