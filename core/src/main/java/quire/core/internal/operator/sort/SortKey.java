package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** A column to sort by. Nulls come last in both directions. */
public record SortKey(Vector vector, boolean descending) {
  public static SortKey ascending(Vector vector) {
    return new SortKey(vector, false);
  }

  /** Returns a key for each vector, with the direction at the same place. */
  public static List<SortKey> of(List<Vector> vectors, List<Boolean> descending) {
    return IntStream.range(0, vectors.size())
        .mapToObj(i -> new SortKey(vectors.get(i), descending.get(i)))
        .toList();
  }

  /**
   * Returns as few keys as possible that give the same order. Each is either text, or longs to be
   * sorted ascending.
   */
  public static List<SortKey> reduce(List<SortKey> keys, int rows) {
    List<SortKey> words = new ArrayList<>();
    List<Packed.Digit> digits = new ArrayList<>();
    for (SortKey given : keys) {
      SortKey key =
          given.vector.type().isNested()
              ? new SortKey(OrderKeys.of(given.vector), given.descending)
              : given;
      Vector vector = key.ranked(rows);
      Optional<Packed.Digit> digit =
          Slots.isText(vector.type()) ? Optional.empty() : Packed.Digit.of(vector, key.descending);
      if (!digits.isEmpty() && !(digit.isPresent() && Packed.fit(digits, digit.get()))) {
        words.add(ascending(new Packed(digits)));
        digits.clear();
      }
      digit.ifPresentOrElse(digits::add, () -> words.add(key.word()));
    }
    if (!digits.isEmpty()) {
      words.add(ascending(new Packed(digits)));
    }
    return words;
  }

  /** Replaces text by its rank, where a dictionary makes that cheaper than sorting the text. */
  private Vector ranked(int rows) {
    Dictionary dictionary = Slots.isText(vector.type()) ? vector.dictionary() : null;
    if (dictionary == null || dictionary.size() > rows) {
      return vector;
    }
    Batch entries = new Batch().reset(dictionary.size());
    entries.dictionary = dictionary;
    Arrays.setAll(entries.values, code -> code);
    int[] order = new Radix().sortText(entries, false);
    int[] ranks = new int[entries.size];
    for (int rank = 0; rank < ranks.length; rank++) {
      ranks[order[rank]] = rank;
    }
    Vector lookup =
        new Kernel(
            DataType.LONG,
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                out.values[i] = out.isNull(i) ? 0 : ranks[in[0].code(i)];
              }
            },
            vector);
    return new Bounded(lookup, ranks.length, vector.summary().nulls());
  }

  private SortKey word() {
    if (Slots.isText(vector.type())) {
      return this;
    }
    Vector keys = OrderKeys.of(vector);
    long flip = descending ? -1 : 0;
    // No order key is the greatest long, so that can stand for null.
    boolean foldNulls = vector.type().isFloating();
    return ascending(
        new Vector(DataType.LONG, keys) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Batch in = scan.read(keys);
            for (int i = 0; i < out.size; i++) {
              out.values[i] = in.values[i] ^ flip;
            }
            if (!foldNulls) {
              out.addNulls(in);
            }
            for (int i = 0; foldNulls && in.hasNulls && i < out.size; i++) {
              out.values[i] = in.nulls[i] ? Long.MAX_VALUE : out.values[i];
            }
            return out;
          }

          @Override
          public Zone summary() {
            return Zone.UNKNOWN.withNulls(!foldNulls && keys.summary().nulls());
          }
        });
  }
}
