package quire.dsl;

import java.util.List;
import java.util.stream.Stream;
import quire.core.internal.function.nested.NestedKernels;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Lambda;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;

/**
 * The functions of LIST columns, reached through {@link Expr#list()}. Positions count from 0, or
 * back from -1. An operand is a value or an expression. A null list gives null.
 *
 * <p>They also take the JSON text that a plain {@code read} makes of lists. The verb then reads
 * that column at once, to learn the type of its elements; a {@link Expr#cast cast} saves it that.
 */
public final class ListFunctions {
  private final Expr source;

  ListFunctions(Expr source) {
    this.source = source;
  }

  /**
   * Returns the number of elements, as an INT. That of {@code tags} is named {@code tags_length}.
   */
  public Expr length() {
    return Expr.named(
        "length",
        written("length"),
        List.of(source),
        scope -> Call.of("listLength", List.of(list(scope)), List.of()));
  }

  /** Returns the element at a position, or null if there is none. */
  public Expr get(Object position) {
    return derive("get", "listGet", position);
  }

  /** Returns the elements from a position to the end. */
  public Expr slice(Object from) {
    return slice(from, Integer.MAX_VALUE);
  }

  /** Returns as much as there is of {@code from} (inclusive) to {@code to} (exclusive). */
  public Expr slice(Object from, Object to) {
    return derive("slice", "listSlice", from, to);
  }

  /** Returns whether an element equals a value. */
  public Expr contains(Object value) {
    Expr position = indexOf(value);
    return Expr.call(written("contains", Expr.of(value).term), "ge", List.of(position, Expr.of(0)));
  }

  /** Returns the position of the first element that equals a value, or -1. */
  public Expr indexOf(Object value) {
    return derive("indexOf", "listIndexOf", value);
  }

  /** Returns the elements in ascending order, with nulls last. */
  public Expr sort() {
    return call(written("sort"), "listSort", List.of(), false, false);
  }

  /** Returns the elements in descending order, with nulls last. */
  public Expr sortDescending() {
    return call(written("sortDescending"), "listSort", List.of(), true, false);
  }

  /** Returns the elements from the last to the first. */
  public Expr reverse() {
    return derive("reverse", "listReverse");
  }

  /** Keeps the first of equal elements. */
  public Expr distinct() {
    return derive("distinct", "listDistinct");
  }

  /** Returns the text of the elements that are not null, with a separator between them. */
  public Expr join(String separator) {
    return derive("join", "listJoin", separator);
  }

  /** Returns the sum of the elements that are not null, or null if there are none. */
  public Expr sum() {
    return derive("sum", "listSum");
  }

  /** Returns the mean of the elements that are not null, or null if there are none. */
  public Expr mean() {
    return derive("mean", "listMean");
  }

  /** Returns the least element that is not null, or null if there is none. */
  public Expr min() {
    return derive("min", "listMin");
  }

  /** Returns the greatest element that is not null, or null if there is none. */
  public Expr max() {
    return derive("max", "listMax");
  }

  /** Returns the elements, and then those of another list. */
  public Expr concat(Object other) {
    Expr second = Expr.of(other);
    return Expr.derive(
        written("concat", second.term),
        List.of(source, second),
        scope ->
            Call.of(
                "listConcat",
                List.of(list(scope), scope.nested(scope.bind(second), true)),
                List.of()));
  }

  /** Returns the elements of all the lists in a list. */
  public Expr flatten() {
    return derive("flatten", "listFlatten");
  }

  /**
   * Returns the list of an expression's value for each {@link Quire#element}. It may also read the
   * columns of the row.
   *
   * <pre>{@code
   * col("prices").list().map(element().times(col("rate")))
   * }</pre>
   */
  public Expr map(Expr each) {
    return lambda("map", "listMap", each);
  }

  /** Keeps each {@link Quire#element} for which a condition is true. */
  public Expr filter(Expr condition) {
    return lambda("filter", "listFilter", condition);
  }

  private Expr lambda(String method, String function, Expr body) {
    return Expr.derive(
        written(method, body.term),
        List.of(source, body),
        scope -> {
          Output list = list(scope);
          Ref element =
              new Ref(Scope.ELEMENT, NestedKernels.list(list.model()).type().element(), 1, false);
          return Lambda.call(
              function, list, List.of(element), scope.withElement(element).bind(body).value());
        });
  }

  private Output list(Scope scope) {
    return scope.nested(scope.bind(source), true);
  }

  private Term written(String method, Object... arguments) {
    return source.term.call("list()." + method, arguments);
  }

  private Expr derive(String method, String function, Object... operands) {
    List<Expr> others = Stream.of(operands).map(Expr::of).toList();
    return call(written(method, Expr.terms(others).toArray()), function, others);
  }

  private Expr call(Term term, String function, List<Expr> others, Object... options) {
    return Expr.derive(
        term,
        Stream.concat(Stream.of(source), others.stream()).toList(),
        scope ->
            Call.of(
                function,
                Stream.concat(Stream.of(list(scope)), scope.bind(others).stream()).toList(),
                List.of(options)));
  }
}
