package quire.sql.internal.session;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.sql.internal.bind.Binder;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** One value in a statement. A literal or a parameter needs neither the parser nor a plan. */
interface Cell {
  @Nullable Object value(SqlSession session, List<@Nullable Object> parameters);

  static Cell of(SqlText text) {
    Word word = text.words().get(text.words().size() - 1);
    boolean alone = text.words().size() == 1;
    if (alone && word.kind() == Word.Kind.PARAMETER && Words.number(word) > 0) {
      int index = Words.number(word) - 1;
      return (session, parameters) -> parameters.get(index);
    }
    if (alone && word.is("null")) {
      return (session, parameters) -> null;
    }
    Object literal =
        alone || (text.words().size() == 2 && text.words().get(0).is("-"))
            ? literal(word, !alone)
            : null;
    if (literal != null) {
      return (session, parameters) -> literal;
    }
    // In brackets, nothing after the value can be taken for its alias or for a clause.
    List<Word> words = new ArrayList<>(text.words());
    words.add(0, new Word(Word.Kind.SYMBOL, "(", text.start()));
    words.add(new Word(Word.Kind.SYMBOL, ")", text.end() - 1));
    Commands.Source query = Commands.source("select", new SqlText(text.script(), words));
    return (session, parameters) -> query.rows(session, parameters).frame().column(0).get(0);
  }

  private static @Nullable Object literal(Word word, boolean negative) {
    String text = word.text();
    if (word.kind() == Word.Kind.NUMBER
        && text.length() <= 18
        && text.chars().allMatch(letter -> letter <= '9')) {
      String signed = negative ? "-" + text : text;
      return text.contains(".") ? new BigDecimal(signed) : (Object) Long.valueOf(signed);
    }
    if (negative) {
      return null;
    }
    if (word.is("true") || word.is("false")) {
      return word.is("true");
    }
    return text.startsWith("'") ? word.value() : null;
  }

  /** Returns whether some words are a literal, perhaps with a sign or a type before it. */
  static boolean isConstant(SqlText text) {
    Word last = text.words().get(text.words().size() - 1);
    return text.words().size() <= 2
        && (last.kind() == Word.Kind.NUMBER
            || last.kind() == Word.Kind.STRING
            || last.isIn(Set.of("null", "true", "false")));
  }

  /** Returns a value as CAST makes it for a column. */
  static @Nullable Object as(Field field, @Nullable Object value) {
    Batch probe = new Batch();
    probe.resize(1);
    if (value == null || Values.trySet(field.type(), probe, 0, value)) {
      return value;
    }
    if (value instanceof BigDecimal number && field.type().equals(DataType.DOUBLE)) {
      return number.doubleValue();
    }
    Table one =
        Columns.copyOfRows(
            Schema.of(field.withType(Values.typeOf(value))), List.of(List.of(value)));
    return Binder.cast(Frame.of(one), List.of(field.type())).column(0).get(0);
  }
}
