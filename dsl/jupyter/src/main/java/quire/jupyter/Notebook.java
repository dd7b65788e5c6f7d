package quire.jupyter;

import org.jspecify.annotations.Nullable;
import quire.shell.internal.Session;

/** What a notebook's cells can call besides Quire's API. The kernel imports it. */
public final class Notebook {
  private static volatile @Nullable CellOutput output;

  private Notebook() {}

  static void attach(CellOutput kernels) {
    output = kernels;
  }

  /**
   * Shows a frame, a chart or any other value below the cell. Outside a notebook it prints it.
   *
   * <pre>{@code
   * for (String store : List.of("s001", "s002")) {
   *   display(Chart.histogram(sales.filter(col("store").eq(store)), "qty").title(store));
   * }
   * }</pre>
   */
  public static void display(@Nullable Object value) {
    CellOutput cell = output;
    if (cell == null) {
      System.out.println(Session.text(value));
    } else {
      cell.display(Displays.of(value));
    }
  }
}
