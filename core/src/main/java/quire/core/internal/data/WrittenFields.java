package quire.core.internal.data;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Field;

/**
 * Marks the fields whose values a reader made of loosely written text, and kept that text. The mark
 * is no metadata, since it holds only as long as the text is at hand, and must not be stored.
 */
public final class WrittenFields {
  /** What {@link Field} lets the engine do. */
  public record Access(UnaryOperator<Field> mark, Predicate<Field> isMarked) {}

  private static volatile @Nullable Access access;

  private WrittenFields() {}

  /** Called by {@link Field}, before there is any. */
  public static void open(Access given) {
    access = given;
  }

  public static Field mark(Field field) {
    return requireNonNull(access).mark.apply(field);
  }

  public static boolean isMarked(Field field) {
    return requireNonNull(access).isMarked.test(field);
  }
}
