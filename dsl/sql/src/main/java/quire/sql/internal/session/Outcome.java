package quire.sql.internal.session;

import java.util.List;
import quire.core.Field;
import quire.dsl.Frame;

/** What a command gives. */
public sealed interface Outcome {
  Outcome NOTHING = new Count(0);

  /** The number of rows that were inserted or written. */
  record Count(long rows) implements Outcome {}

  /**
   * A lazy result.
   *
   * @param fields the frame's columns under the query's labels, which may repeat
   */
  record Rows(Frame frame, List<Field> fields) implements Outcome {
    public static Rows of(Frame frame) {
      return new Rows(frame, frame.schema().fields());
    }
  }
}
