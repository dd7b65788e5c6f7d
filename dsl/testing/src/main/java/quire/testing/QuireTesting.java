package quire.testing;

import quire.core.Cursor;
import quire.core.Schema;
import quire.dsl.Frame;

/**
 * Table literals, assertions and generated data, for static import.
 *
 * <pre>{@code
 * assertThatFrame(result).isEqualTo(table("""
 *     store | qty:LONG
 *     north | 3
 *     south | null
 *     """));
 * }</pre>
 */
public final class QuireTesting {
  private QuireTesting() {}

  /**
   * Returns the frame that a literal spells: a header, then a line per row, with {@code |} between
   * cells. A column's type follows its name after a colon, or is inferred from its cells. {@code
   * null} is null, and a cell in double quotes is text, with backslash escapes. A list or a struct
   * is JSON, under a type such as {@code LIST<LONG>}.
   *
   * @throws quire.core.QuireException naming the line, if a row or a cell does not fit the header
   */
  public static Frame table(String literal) {
    return Frame.of(Literal.parse(literal));
  }

  /** Returns the schema that a literal's header spells, such as {@code id:LONG | day:DATE}. */
  public static Schema schema(String header) {
    return Literal.schema(header);
  }

  /** Returns the literal that {@link #table} reads back as this cursor. */
  public static String literal(Cursor cursor) {
    return Literal.format(cursor);
  }

  /** Starts assertions about a frame or any other cursor. */
  public static FrameAssert assertThatFrame(Cursor actual) {
    return new FrameAssert(actual);
  }

  /** Returns a generator of frames with this schema. */
  public static Generator generate(Schema schema) {
    return new Generator(schema);
  }

  /** Returns a generator of frames with the {@linkplain #schema schema} of a header. */
  public static Generator generate(String header) {
    return generate(schema(header));
  }
}
