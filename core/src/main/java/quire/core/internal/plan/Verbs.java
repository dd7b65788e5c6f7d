package quire.core.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.operator.join.AsOfSearch;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Adds a node to a query. Each verb checks names and types at once, and reads no data. */
public final class Verbs {
  private Verbs() {}

  /** Keeps the rows where all of some BOOL expressions are true. */
  public static Query filter(Query input, List<Expression> conditions) {
    return new Query(
        new FilterNode(input, conditions, input.heading().gathered(conditions)), Query.UNKNOWN);
  }

  public static Query sort(Query input, List<Expression> keys, List<Boolean> descending) {
    return new Query(
        new SortNode(input, keys, descending, SortNode.ALL, input.heading().gathered(keys)),
        input.knownSize());
  }

  public static Query limit(Query input, int count) {
    return new Query(new LimitNode(input, count), Math.min(count, input.knownSize()));
  }

  public static Query aggregate(Query input, List<Expression> keys, List<Output> outputs) {
    return new Query(AggregateNode.of(input, keys, outputs), keys.isEmpty() ? 1 : Query.UNKNOWN);
  }

  /**
   * Stacks queries, widening types where nothing is lost.
   *
   * @param fillMissing whether a query that lacks a column gives nulls there, or is an error
   */
  public static Query combine(List<Query> parts, boolean fillMissing) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Output> columns = new ArrayList<>();
    for (Field field :
        Combine.fields(parts.stream().map(part -> part.heading().schema()).toList(), fillMissing)) {
      int depth = 0;
      boolean mayFail = false;
      for (Query part : parts) {
        Expression piece = piece(part.heading(), field);
        // The parts of a stack become parts of the next, so combining in a loop adds no depth.
        depth = Math.max(depth, piece.depth() + (part.node() instanceof CombineNode ? 0 : 1));
        mayFail |= piece.mayFail();
      }
      columns.add(
          new Output(
              field, new Ref(field.name(), field.type(), Vector.checkDepth(depth), mayFail)));
    }
    boolean known = parts.stream().allMatch(part -> part.knownSize() != Query.UNKNOWN);
    long rows = parts.stream().mapToLong(Query::knownSize).sum();
    return new Query(
        new CombineNode(List.copyOf(parts), Heading.of(columns)),
        known && !Tuning.isLarge(rows) ? (int) rows : Query.UNKNOWN);
  }

  /** Returns what one part of a stack gives for a column. */
  public static Expression piece(Heading part, Field field) {
    return part.contains(field.name())
        ? widen(part.column(field.name()), field.type())
        : Literal.of(field.type(), null);
  }

  /**
   * Joins by key. The right keys are left out, and a right column whose name is taken gets {@code
   * _right}.
   */
  public static Query join(
      JoinNode.Kind kind,
      Query left,
      List<String> leftNames,
      Query right,
      List<String> rightNames,
      AsOfSearch.@Nullable Rule asOf) {
    if (leftNames.isEmpty() || leftNames.size() != rightNames.size()) {
      throw new QuireException(
          "A join needs as many left keys as right keys, and at least one, but has "
              + Names.list(leftNames)
              + " and "
              + Names.list(rightNames));
    }
    List<Expression> leftKeys = new ArrayList<>();
    List<Expression> rightKeys = new ArrayList<>();

    for (int i = 0; i < leftNames.size(); i++) {
      Output a = left.heading().column(leftNames.get(i));
      Output b = right.heading().column(rightNames.get(i));
      DataType type =
          Widening.of(a.field().type(), b.field().type())
              .orElseThrow(() -> Operands.mismatch("join", a.model(), b.model()));
      // The last key of an as-of join is measured, and not just matched.
      Equality keys =
          kind == JoinNode.Kind.AS_OF && i == leftNames.size() - 1
              ? new Equality(widen(a, type), widen(b, type))
              : Equality.between(a.value(), b.value()).orElseThrow();
      leftKeys.add(keys.left());
      rightKeys.add(keys.right());
    }
    if (asOf != null) {
      Named time =
          Output.of(leftNames.get(leftNames.size() - 1), leftKeys.get(leftKeys.size() - 1)).model();
      AsOfSearch.check(time, asOf.tolerance());
    }
    return join(
        kind, left, right, new JoinNode.Match(leftKeys, rightKeys, List.of(), asOf), rightNames);
  }

  /**
   * Joins on conditions over both sides, which have no column name in common. With none, every row
   * matches every other. Equalities between the sides become keys.
   */
  public static Query joinOn(
      JoinNode.Kind kind, Query left, Query right, List<Expression> conditions) {
    List<Expression> leftKeys = new ArrayList<>();
    List<Expression> rightKeys = new ArrayList<>();
    List<Expression> ofRight = new ArrayList<>();
    List<Expression> others = new ArrayList<>();
    for (Expression condition :
        conditions.stream().flatMap(each -> Expressions.split("and", each).stream()).toList()) {
      if (!condition.isScalar()) {
        throw new QuireException(
            "The condition of a join cannot have an aggregate or a window; compute that first, in with");
      }
      Equality.of(condition, left.heading(), right.heading())
          .ifPresentOrElse(
              keys -> {
                leftKeys.add(keys.left());
                rightKeys.add(keys.right());
              },
              () ->
                  (right.heading().covers(condition) && !condition.mayFail() ? ofRight : others)
                      .add(condition));
    }
    boolean inner = kind == JoinNode.Kind.INNER;
    Query joined =
        join(
            kind,
            left,
            ofRight.isEmpty() ? right : filter(right, ofRight),
            new JoinNode.Match(leftKeys, rightKeys, inner ? List.of() : others, null),
            List.of());
    return inner && !others.isEmpty() ? filter(joined, others) : joined;
  }

  /** As {@link #joinOn}: the left join, and then the right rows with no match. */
  public static Query fullJoinOn(Query left, Query right, List<Expression> conditions) {
    return combine(
        List.of(
            joinOn(JoinNode.Kind.LEFT, left, right, conditions),
            joinOn(JoinNode.Kind.ANTI, /* left= */ right, /* right= */ left, conditions)),
        true);
  }

  /** As {@link #joinOn}: each right row, in their order, with its matches or with nulls. */
  public static Query rightJoinOn(Query left, Query right, List<Expression> conditions) {
    Projection joined =
        new Projection(
            joinOn(JoinNode.Kind.LEFT, /* left= */ right, /* right= */ left, conditions));
    return joined.select(
        Stream.of(left, right)
            .flatMap(side -> side.heading().schema().names().stream())
            .map(joined::column)
            .toList());
  }

  /** As {@link #joinOn}: the left rows, with a BOOL column that says whether each has a match. */
  public static Query markJoin(Query left, Query right, List<Expression> conditions, String name) {
    Query marked =
        new Projection(right).with(List.of(Output.of(name, Literal.of(DataType.BOOL, true))));
    Projection joined = new Projection(joinOn(JoinNode.Kind.MARK, left, marked, conditions));
    List<Output> columns =
        new ArrayList<>(joined.columns().subList(0, left.heading().outputs().size()));
    columns.add(Output.of(name, Call.of("isNotNull", joined.column(name).value())));
    return joined.select(columns);
  }

  /**
   * Returns the right side of a join, with {@code _right} after each name that the left one has.
   */
  public static Query apart(Query left, Query right) {
    Projection projection = new Projection(right);
    return projection.select(
        projection.columns().stream().map(column -> beside(left, column)).toList());
  }

  private static Query join(
      JoinNode.Kind kind, Query left, Query right, JoinNode.Match match, List<String> rightNames) {
    List<Expression> keys =
        Stream.concat(match.leftKeys().stream(), match.rightKeys().stream()).toList();
    int floor = 1 + keys.stream().mapToInt(Expression::depth).max().orElse(0);
    List<Output> columns = new ArrayList<>();
    for (Output column : left.heading().columns()) {
      columns.add(
          kind == JoinNode.Kind.AS_OF ? column : Heading.gathered(column, column.name(), floor));
    }
    boolean keyMayFail = keys.stream().anyMatch(Expression::mayFail);
    for (Output column : kind.pairs() ? rightColumns(right, rightNames) : List.<Output>of()) {
      Ref source = (Ref) Heading.gathered(column, column.name(), floor).value();
      // An as-of join reads its keys only when a right column is read.
      boolean mayFail = source.mayFail() || (keyMayFail && kind == JoinNode.Kind.AS_OF);
      columns.add(
          beside(left, column)
              .with(new Ref(source.name(), source.type(), source.depth(), mayFail)));
    }
    return new Query(
        new JoinNode(kind, left, right, match, Heading.of(columns)),
        kind == JoinNode.Kind.AS_OF ? left.knownSize() : Query.UNKNOWN);
  }

  /**
   * Returns the left join, and then the right rows with no match, their keys under the left names.
   */
  public static Query fullJoin(
      Query left, List<String> leftNames, Query right, List<String> rightNames) {
    Query matched = join(JoinNode.Kind.LEFT, left, leftNames, right, rightNames, null);
    Query lonely =
        join(
            JoinNode.Kind.ANTI,
            /* left= */ right,
            /* leftNames= */ rightNames,
            /* right= */ left,
            /* rightNames= */ leftNames,
            null);
    List<Output> columns = new ArrayList<>();
    rightColumns(lonely, rightNames).forEach(column -> columns.add(beside(left, column)));
    for (int i = 0; i < leftNames.size(); i++) {
      if (leftNames.indexOf(leftNames.get(i)) == i) {
        columns.add(lonely.heading().column(rightNames.get(i)).as(leftNames.get(i)));
      }
    }
    return combine(List.of(matched, new Projection(lonely).select(columns)), true);
  }

  /**
   * Returns each right row, in their order, with its matches or with nulls. The columns are named
   * as in a left join, but the keys' values are the right side's.
   */
  public static Query rightJoin(
      Query left, List<String> leftNames, Query right, List<String> rightNames) {
    // That join checks the keys, and that the names can stand side by side.
    join(JoinNode.Kind.LEFT, left, leftNames, right, rightNames, null);
    Projection joined =
        new Projection(
            join(
                JoinNode.Kind.LEFT,
                prefixed(right, "right "),
                rightNames.stream().map("right "::concat).toList(),
                prefixed(left, "left "),
                leftNames.stream().map("left "::concat).toList(),
                null));
    List<Output> columns = new ArrayList<>();
    for (String name : left.heading().schema().names()) {
      int key = leftNames.indexOf(name);
      columns.add(
          joined.column(key < 0 ? "left " + name : "right " + rightNames.get(key)).as(name));
    }
    for (Output column : rightColumns(right, rightNames)) {
      columns.add(beside(left, joined.column("right " + column.name()).as(column.name())));
    }
    return joined.select(columns);
  }

  private static Query prefixed(Query input, String prefix) {
    Projection projection = new Projection(input);
    return projection.select(
        projection.columns().stream().map(column -> column.as(prefix + column.name())).toList());
  }

  private static List<Output> rightColumns(Query right, List<String> keys) {
    return right.heading().columns().stream()
        .filter(column -> !keys.contains(column.name()))
        .toList();
  }

  private static Output beside(Query left, Output column) {
    return left.heading().contains(column.name()) ? column.as(column.name() + "_right") : column;
  }

  static Expression widen(Output column, DataType type) {
    return column.value().type().equals(type)
        ? column.value()
        : Call.of("widen", List.of(column), List.of(type));
  }
}
