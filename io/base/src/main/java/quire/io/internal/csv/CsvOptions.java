package quire.io.internal.csv;

import java.nio.charset.Charset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.text.Spelling;

/** What a {@code Csv} was told. An instance is changed only while a new {@code Csv} is made. */
public final class CsvOptions {
  public @Nullable Character delimiter;
  public @Nullable Character quote = '"';
  public @Nullable Character escape;
  public @Nullable Character comment;
  public @Nullable CSVFormat commons;
  public @Nullable Charset charset;
  public @Nullable Boolean header;
  public @Nullable Integer headerRows;
  public @Nullable Integer skipFooter;
  public List<String> names = List.of();
  public int skipLines;
  public Spelling spelling = Spelling.USUAL;
  public Map<String, String> dateFormats = new LinkedHashMap<>();
  public Map<String, DataType> types = new LinkedHashMap<>();
  public @Nullable DataType otherTypes;
  public List<String> columns = List.of();
  public long limit = Long.MAX_VALUE;
  public boolean keepBlankRows;
  public boolean forSpreadsheets;
  public @Nullable Consumer<Cursor> badLines;

  public CsvOptions copy() {
    CsvOptions copy = new CsvOptions();
    copy.delimiter = delimiter;
    copy.quote = quote;
    copy.escape = escape;
    copy.comment = comment;
    copy.commons = commons;
    copy.charset = charset;
    copy.header = header;
    copy.headerRows = headerRows;
    copy.skipFooter = skipFooter;
    copy.names = names;
    copy.skipLines = skipLines;
    copy.spelling = spelling;
    copy.dateFormats.putAll(dateFormats);
    copy.types.putAll(types);
    copy.otherTypes = otherTypes;
    copy.columns = columns;
    copy.limit = limit;
    copy.keepBlankRows = keepBlankRows;
    copy.forSpreadsheets = forSpreadsheets;
    copy.badLines = badLines;
    return copy;
  }

  /** Returns whether there is a header, or may be one. */
  boolean hasHeader() {
    return header == null || header;
  }

  /** Returns the names of columns that options refer to. */
  Stream<String> mentioned() {
    return Stream.of(columns, types.keySet(), dateFormats.keySet()).flatMap(Collection::stream);
  }

  /**
   * Returns whether values may show that a line is not a row. They may not where all is to be text,
   * or where the lines that fit no given type are asked for.
   */
  boolean guessesRows() {
    return !DataType.STRING.equals(otherTypes)
        && (badLines == null || (types.isEmpty() && otherTypes == null));
  }

  Spelling spelling(String column) {
    String pattern = dateFormats.get(column);
    return pattern == null ? spelling : spelling.withDates(pattern);
  }

  /** Returns whether the dialect is beyond the scanner, which knows single bytes and no escape. */
  boolean needsCommons() {
    List<Character> marks = Stream.of(delimiter, quote, comment).filter(Objects::nonNull).toList();
    if (Set.copyOf(marks).size() < marks.size()) {
      throw new QuireException("The delimiter, the quote and the comment mark must differ");
    }
    return commons != null
        || (escape != null && !escape.equals(quote))
        || marks.stream().anyMatch(mark -> mark > 127);
  }

  /** Returns the dialect in the terms of commons-csv. */
  CSVFormat toCommons(char otherDelimiter) {
    CSVFormat.Builder builder =
        commons != null
            ? commons.builder().setHeader((String[]) null).setSkipHeaderRecord(false)
            : CSVFormat.RFC4180.builder().setRecordSeparator('\n').setDelimiter(otherDelimiter);
    try {
      if (delimiter != null) {
        builder.setDelimiter(delimiter);
      }
      if (commons == null && quote != null) {
        builder.setQuoteMode(QuoteMode.ALL_NON_NULL);
      }
      return builder.setQuote(quote).setEscape(escape).setCommentMarker(comment).get();
    } catch (IllegalArgumentException e) {
      throw new QuireException("Cannot use these CSV options: " + e.getMessage(), e);
    }
  }
}
