package quire.jupyter.internal;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a notebook's cells can call besides Quire's API. The kernel imports it. */
public final class Notebook {
  private static volatile Consumer<@Nullable Object> screen = System.out::println;

  private Notebook() {}

  public static void attach(Consumer<@Nullable Object> kernels) {
    screen = kernels;
  }

  /** Shows a frame, a chart or any other value below the cell. */
  public static void display(@Nullable Object value) {
    screen.accept(value);
  }
}
