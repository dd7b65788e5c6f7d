package quire.core.internal.vector;

import java.util.List;

/**
 * What a pipeline does with each batch of rows.
 *
 * @param conditions each sees only the rows that those before it leave
 * @param movable how many of the first conditions may be taken in any order
 * @param carried vectors that more than one stage reads, which are computed once for a row
 * @param kept LONG vectors whose values are stored for the rows that pass
 */
public record Stages(
    List<Vector> conditions, int movable, List<Vector> carried, List<Vector> kept) {
  /** The stages that every row passes. */
  public static final Stages NONE = new Stages(List.of(), 0, List.of(), List.of());

  /** Returns the stages of one condition. */
  public static Stages of(Vector condition) {
    return new Stages(List.of(condition), 0, List.of(), List.of());
  }
}
