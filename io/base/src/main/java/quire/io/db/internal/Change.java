package quire.io.db.internal;

import java.time.Instant;
import java.util.List;

/**
 * What a version did to a table.
 *
 * @param table its name at the time
 * @param partitions how many it changed
 * @param rows how many the table had afterwards
 * @param steps the edits that it was made of, if any
 */
public record Change(
    long version,
    Instant time,
    String action,
    String table,
    String id,
    int partitions,
    long rows,
    List<Step> steps) {
  /**
   * An edit as it was asked for, and how many rows it touched. Nothing is ever computed from it.
   */
  public record Step(String operation, String expression, long rows) {}

  /** Returns this without its expressions, which may quote values that were deleted. */
  Change withoutExpressions() {
    return new Change(
        version,
        time,
        action,
        table,
        id,
        partitions,
        rows,
        steps.stream().map(step -> new Step(step.operation, "", step.rows)).toList());
  }
}
