package quire.io.internal.csv;

/**
 * The bytes that structure a file. A mark that is not in use is {@link #NONE}.
 *
 * @param padded whether spaces at the start of a field are no part of it
 */
record Dialect(int delimiter, int quote, int comment, boolean padded) {
  static final int NONE = 0x100;

  static Dialect of(char delimiter, CsvOptions options) {
    return new Dialect(
        delimiter,
        options.quote == null ? NONE : options.quote,
        options.comment == null ? NONE : options.comment,
        false);
  }

  Dialect withPadding() {
    return new Dialect(delimiter, quote, comment, true);
  }
}
