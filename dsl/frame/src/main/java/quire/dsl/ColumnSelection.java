package quire.dsl;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.function.text.Regexes;
import quire.core.internal.plan.Output;
import quire.dsl.internal.Term;

/**
 * A choice of columns. An expression with one in it stands for a copy of itself for each of them.
 *
 * @param needsOne whether to choose no column is taken for a mistake
 */
record ColumnSelection(Term term, Predicate<Field> chooses, boolean needsOne) {
  /** Stands for the chosen column's name in the name of the expression. */
  static final String NAME = "{}";

  /** What a scope calls the chosen column. No text has it. */
  static final String CHOSEN = "\uD800chosen";

  static ColumnSelection matching(String regex) {
    try {
      Pattern pattern = Regexes.compile(regex);
      return new ColumnSelection(
          Term.of("columns", regex), field -> pattern.matcher(field.name()).find(), true);
    } catch (PatternSyntaxException e) {
      throw new QuireException(
          "'" + regex + "' is no regular expression: " + e.getDescription(), e);
    }
  }

  /** Returns the one choice in some expressions, if there is any. */
  static @Nullable ColumnSelection of(List<Expr> inputs) {
    ColumnSelection found = null;
    for (Expr input : inputs) {
      ColumnSelection own = input.selection;
      if (found != null && own != null && !found.isLike(own)) {
        throw new QuireException(
            "An expression can have one choice of columns, not %s and %s"
                .formatted(found.term, own.term));
      }
      found = own == null ? found : own;
    }
    return found;
  }

  private boolean isLike(ColumnSelection other) {
    return chooses.equals(other.chooses)
        || (!term.hasLambda() && term.toString().equals(other.term.toString()));
  }

  Expr expression() {
    return new Expr(term, NAME, List.of(), scope -> scope.column(CHOSEN), TimeRules.USUAL, this);
  }

  List<Output> among(List<Output> columns) {
    List<Output> chosen = columns.stream().filter(column -> chooses.test(column.field())).toList();
    if (chosen.isEmpty() && needsOne) {
      throw new QuireException(
          "%s chooses none of %s"
              .formatted(term, Names.list(columns.stream().map(Output::name).toList())));
    }
    return chosen;
  }
}
