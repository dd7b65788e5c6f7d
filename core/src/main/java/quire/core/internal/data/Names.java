package quire.core.internal.data;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.core.QuireException;

/** Messages about names that were not found. */
public final class Names {
  private static final int MOST_LISTED = 30;

  private Names() {}

  /** Returns the error for an unknown name, with the nearest known one and a list of them. */
  public static QuireException unknown(String what, String name, Collection<String> known) {
    String nearest =
        nearest(name, known).map(other -> " The nearest is '" + other + "'.").orElse("");
    return new QuireException(
        "There is no "
            + what
            + " '"
            + name
            + "'."
            + nearest
            + " The "
            + what
            + "s are "
            + list(known));
  }

  /** Returns the known name that is most like another, if any is known. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    return known.stream().min(Comparator.comparingInt(other -> distance(name, other)));
  }

  /** Lists the first few of the items, and says how many more there are. */
  public static String list(Collection<?> items) {
    String first =
        items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
    int more = items.size() - MOST_LISTED;
    return "[" + first + (more > 0 ? ", and " + more + " more" : "") + "]";
  }

  /** The edit distance between the starts of two names, ignoring case. */
  public static int distance(String one, String other) {
    int[] a = one.codePoints().limit(64).map(Character::toLowerCase).toArray();
    int[] b = other.codePoints().limit(64).map(Character::toLowerCase).toArray();
    int[] costs = IntStream.rangeClosed(0, b.length).toArray();
    for (int letter : a) {
      int diagonal = costs[0]++;
      for (int j = 1; j <= b.length; j++) {
        int replace = diagonal + (letter == b[j - 1] ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[b.length];
  }
}
