package quire.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes random queries whose rows do not depend on the engine, over tables with many nulls. */
final class QueryGenerator {
  private static final List<String> TABLES = List.of("t0", "t1", "t2");

  private final Random random;
  private int aliases;

  QueryGenerator(long seed) {
    random = new Random(seed);
  }

  /** Returns statements that make the tables. In each, id is unique. */
  List<String> tables() {
    List<String> statements = new ArrayList<>();
    for (String table : TABLES) {
      statements.add(
          "create table "
              + table
              + " (id int, a int, b bigint, m decimal(6,2), s varchar, d date)");
      String rows =
          IntStream.range(0, 4 + random.nextInt(9))
              .mapToObj(
                  id ->
                      "(%s, %s, %s, %s, %s, %s)"
                          .formatted(
                              id,
                              orNull(small()),
                              orNull(small()),
                              orNull(small() + ".25"),
                              orNull(word()),
                              orNull("date '2020-01-" + (10 + random.nextInt(22)) + "'")))
              .collect(Collectors.joining(", "));
      statements.add("insert into " + table + " values " + rows);
    }
    return statements;
  }

  /** Returns a query of three columns: two numbers and a text. */
  String query() {
    return switch (random.nextInt(8)) {
      case 0 ->
          "(%s) %s%s (%s)"
              .formatted(
                  select(), pick("union", "intersect", "except"), pick("", " all"), select());
      case 1 ->
          "with w(x, y, z) as (%s) select p.x, q.y, p.z from w p %s join w q on p.x %s q.y"
              .formatted(select(), pick("", "left", "full"), comparison());
      case 2 ->
          "select * from (%s) order by 1 %s, 2 %s, 3 limit 5 offset %s"
              .formatted(select(), direction(), direction(), random.nextInt(3));
      default -> select();
    };
  }

  private String select() {
    List<String> scope = new ArrayList<>();
    String from = table(scope);
    for (int joins = random.nextInt(3); joins > 0; joins--) {
      String other = pick(scope);
      String table = table(scope);
      String last = scope.get(scope.size() - 1);
      from +=
          " %s join %s on %s %s %s%s"
              .formatted(
                  pick("", "", "left", "right", "full"),
                  table,
                  column(List.of(other)),
                  pick("=", "=", "<", "is not distinct from"),
                  column(List.of(last)),
                  pick("", " and " + condition(scope, 0)));
    }
    from += pick("", " where " + condition(scope, 2));
    return switch (random.nextInt(4)) {
      case 0 -> grouped(scope, from);
      case 1 ->
          "select %s, %s, %s from %s".formatted(window(scope), window(scope), text(scope, 1), from);
      default ->
          "select %s %s, %s, %s from %s"
              .formatted(
                  pick("", "distinct"), number(scope, 2), number(scope, 2), text(scope, 2), from);
    };
  }

  private String grouped(List<String> scope, String from) {
    String number = pick(column(scope), column(scope) + " % 2");
    String text = pick(scope) + ".s";
    String groups =
        pick("%s, %s", "rollup(%s, %s)", "cube(%s, %s)", "grouping sets ((%s), (%s), ())");
    return "select %s, %s, %s from %s group by %s%s"
        .formatted(
            number,
            aggregate(scope),
            text,
            from,
            groups.formatted(number, text),
            pick("", " having " + aggregate(scope) + " " + comparison() + " " + small()));
  }

  private String aggregate(List<String> scope) {
    String call =
        pick(
            "count(*)",
            pick("sum", "count", "min", "max")
                + "("
                + pick("", "distinct ")
                + number(scope, 0)
                + ")");
    return call + pick("", "", " filter (where " + condition(scope, 0) + ")");
  }

  private String window(List<String> scope) {
    String keys = pick("", "partition by " + column(scope));
    String order = keys + " order by " + column(scope) + " " + direction();
    String total =
        order + scope.stream().map(table -> ", " + table + ".id").collect(Collectors.joining());
    String frame =
        " between %s and %s"
            .formatted(
                pick("unbounded preceding", "2 preceding", "current row", "1 following"),
                pick("1 following", "3 following", "unbounded following"));
    String value = "(" + column(scope) + ")";
    String statistic = pick("sum", "count", "min", "max") + value;
    return pick(
        pick("rank()", "dense_rank()", statistic) + " over (" + order + ")",
        pick("row_number()", "ntile(3)", "lag" + value, "lead" + value) + " over (" + total + ")",
        pick(statistic, "first_value" + value, "last_value" + value)
            + " over ("
            + total
            + " rows"
            + frame
            + ")",
        statistic + " over (" + order + pick(" range", " groups") + frame + ")",
        statistic + " over (" + keys + ")");
  }

  private String number(List<String> scope, int depth) {
    if (depth == 0) {
      return pick(column(scope), column(scope), pick(scope) + ".m", small());
    }
    int next = depth - 1;
    return switch (random.nextInt(8)) {
      case 0, 1 ->
          "(%s %s %s)".formatted(number(scope, next), pick("+", "-", "*"), number(scope, next));
      case 2 ->
          "case when %s then %s else %s end"
              .formatted(condition(scope, next), number(scope, next), orNull(number(scope, next)));
      case 3 ->
          pick("coalesce", "nullif", "greatest")
              + "("
              + number(scope, next)
              + ", "
              + number(scope, next)
              + ")";
      case 4 ->
          pick(
              "length(" + text(scope, next) + ")",
              "day(" + pick(scope) + ".d + 9)",
              "cast(" + number(scope, next) + " as int) // 2");
      case 5 ->
          subquery(
              scope,
              next,
              own -> pick("sum", "count", "max") + "(" + column(own) + ")" + pick("", " + 1"),
              "");
      case 6 ->
          subquery(scope, next, own -> column(own), " order by 1 " + direction() + " limit 1");
      default -> number(scope, 0);
    };
  }

  private String text(List<String> scope, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 1 -> "(" + text(scope, depth - 1) + " || " + word() + ")";
      case 2 -> "substring(%s, %s, 2)".formatted(text(scope, depth - 1), small());
      case 3 -> "upper(coalesce(" + text(scope, depth - 1) + ", " + word() + "))";
      default -> pick(scope) + ".s";
    };
  }

  private String condition(List<String> scope, int depth) {
    int next = Math.max(0, depth - 1);
    return switch (random.nextInt(depth == 0 ? 5 : 12)) {
      case 0, 1 -> column(scope) + " " + comparison() + " " + number(scope, next);
      case 2 ->
          column(scope)
              + pick(
                  " is null",
                  " is not null",
                  " in (0, 2)",
                  " not in (1, " + orNull("3") + ")",
                  " between 0 and 2");
      case 3 ->
          text(scope, next) + pick(" like ", " not like ") + pick("'a%'", "'%b'", "'_'", "'%a%b%'");
      case 4 ->
          pick(scope)
              + ".d "
              + comparison()
              + " "
              + pick(scope)
              + ".d + "
              + pick("3", "interval 2 day");
      case 5, 6 ->
          "(%s %s %s)".formatted(condition(scope, next), pick("and", "or"), condition(scope, next));
      case 7 -> "not (" + condition(scope, next) + ")";
      case 8, 9 -> pick("exists ", "not exists ") + subquery(scope, next, own -> "1", "");
      default ->
          column(scope)
              + pick(" in ", " not in ", " " + comparison() + pick(" any ", " all "))
              + subquery(scope, next, this::column, pick("", " group by 1"));
    };
  }

  private String subquery(
      List<String> outer, int depth, Function<List<String>, String> item, String tail) {
    List<String> own = new ArrayList<>();
    String table = table(own);
    List<String> both = Stream.concat(outer.stream(), own.stream()).toList();
    String link = column(own) + " " + pick("=", "=", comparison()) + " " + column(outer);
    return "(select %s from %s where %s%s)"
        .formatted(
            item.apply(own),
            table,
            pick(condition(own, 0), link, link + pick(" and ", " or ") + condition(both, depth)),
            tail);
  }

  private String table(List<String> scope) {
    scope.add("r" + aliases++);
    return pick(TABLES) + " " + scope.get(scope.size() - 1);
  }

  private String column(List<String> scope) {
    return pick(scope) + pick(".a", ".b", ".id");
  }

  private String comparison() {
    return pick("=", "<>", "<", "<=", ">", ">=");
  }

  private String direction() {
    return pick("", "desc") + pick("", " nulls first");
  }

  private String small() {
    return Integer.toString(random.nextInt(6) - 1);
  }

  private String word() {
    return pick("'a'", "'ab'", "'b'", "''", "'cab'");
  }

  private String orNull(String value) {
    return random.nextInt(5) == 0 ? "null" : value;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
