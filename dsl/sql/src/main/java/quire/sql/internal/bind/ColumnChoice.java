package quire.sql.internal.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.function.text.Regexes;
import quire.core.internal.plan.Expression;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.parse.SqlError;

/**
 * One of the copies that an item of a select list with COLUMNS(...) in it stands for.
 *
 * @param calls the places where COLUMNS stands in the item
 * @param column what stands there in this copy: a slot, or an expression as written
 */
record ColumnChoice(String name, Object item, List<Object> calls, Object column) {
  private static final Pattern WORD = Pattern.compile("(?i)\\bcolumns\\b");
  private static final Pattern GROUP = Pattern.compile("\\\\(\\d)");

  /** Returns the copies of an item, or none if it has no COLUMNS. */
  static List<ColumnChoice> of(
      Binding binding, SelectItem<?> item, Function<AllColumns, List<SelectBlock.Item>> stars) {
    List<net.sf.jsqlparser.expression.Function> calls =
        WORD.matcher(binding.parsed.written(item)).find() ? calls(item) : List.of();
    return calls.isEmpty()
        ? List.of()
        : binding.at(calls.get(0), () -> copies(binding, item, calls, stars));
  }

  private static List<ColumnChoice> copies(
      Binding binding,
      SelectItem<?> item,
      List<net.sf.jsqlparser.expression.Function> calls,
      Function<AllColumns, List<SelectBlock.Item>> stars) {
    if (calls.stream().map(call -> String.valueOf(call.getParameters())).distinct().count() > 1) {
      throw new QuireException("An expression can have one choice of COLUMNS, however often");
    }
    List<?> given = calls.get(0).getParameters();
    if (given == null || given.size() != 1) {
      throw new QuireException("COLUMNS takes a star, a regular expression, or a list of names");
    }
    boolean isStar = given.get(0) instanceof AllColumns;
    List<SelectBlock.Item> all = stars.apply(isStar ? (AllColumns) given.get(0) : new AllColumns());
    Object choice =
        isStar
            ? ""
            : new From(binding).constant((net.sf.jsqlparser.expression.Expression) given.get(0));
    Pattern pattern = pattern(binding, choice, all);
    String alias = item.getAlias() == null ? "\\0" : Parsed.unquote(item.getAlias().getName());
    List<ColumnChoice> copies = new ArrayList<>();
    for (SelectBlock.Item column : all) {
      Matcher found = pattern.matcher(column.name());
      if (found.find()) {
        String name = name(alias, column.name(), found);
        copies.add(
            new ColumnChoice(name, item.getExpression(), List.copyOf(calls), column.source()));
      }
    }
    if (copies.isEmpty()) {
      throw new QuireException(
          "COLUMNS chooses none of "
              + Names.list(all.stream().map(SelectBlock.Item::name).toList()));
    }
    return copies;
  }

  private static List<net.sf.jsqlparser.expression.Function> calls(SelectItem<?> item) {
    List<net.sf.jsqlparser.expression.Function> calls = new ArrayList<>();
    item.getExpression()
        .accept(
            new ExpressionVisitorAdapter<@Nullable Void>() {
              @Override
              public <S> @Nullable Void visit(
                  net.sf.jsqlparser.expression.Function call, S context) {
                if (!Binding.key(call.getName()).equals("columns")) {
                  return super.visit(call, context);
                }
                calls.add(call);
                return null;
              }
            },
            null);
    return calls;
  }

  private static Pattern pattern(
      Binding binding, @Nullable Object choice, List<SelectBlock.Item> all) {
    if (choice instanceof List<?> names) {
      List<String> known = all.stream().map(SelectBlock.Item::name).toList();
      List<String> quoted = new ArrayList<>();
      for (Object name : names) {
        String text = String.valueOf(name);
        if (known.stream().noneMatch(text::equalsIgnoreCase)) {
          throw binding.unknown(SqlError.Kind.UNKNOWN_COLUMN, "column", text, known);
        }
        quoted.add(Pattern.quote(text));
      }
      return Pattern.compile("(?iu)^(?:" + String.join("|", quoted) + ")$");
    }
    if (!(choice instanceof String regex)) {
      throw new QuireException("COLUMNS takes a star, a regular expression, or a list of names");
    }
    try {
      return Regexes.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new QuireException(
          "'" + regex + "' is no regular expression: " + e.getDescription(), e);
    }
  }

  /** Fills in an alias, where \0 is the column's name, and \1 to \9 are groups of the pattern. */
  private static String name(String alias, String column, Matcher found) {
    return GROUP
        .matcher(alias)
        .replaceAll(
            reference -> {
              int group = Integer.parseInt(reference.group(1));
              if (group > found.groupCount()) {
                throw new QuireException("The pattern of COLUMNS has no group " + group);
              }
              String text = group == 0 ? column : found.group(group);
              return Matcher.quoteReplacement(text == null ? "" : text);
            });
  }

  Expression bind(Scalars scalars) {
    Expression value = column instanceof Slot slot ? slot.value() : scalars.bind(column);
    calls.forEach(call -> scalars.binding.chosen.put(call, value));
    return scalars.bind(item);
  }
}
