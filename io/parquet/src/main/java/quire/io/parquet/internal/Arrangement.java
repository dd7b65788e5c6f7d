package quire.io.parquet.internal;

import java.util.Arrays;
import quire.core.internal.vector.Scan;

/**
 * The listed rows of a scan in an order that visits each page about once. The columns of a file
 * share it.
 */
final class Arrangement {
  private long stamp = -1;
  private boolean moved;
  private int[] rows = new int[0];
  private int[] places = rows;
  private int[] counts = rows;

  /** Arranges the rows of a scan, and returns whether they had to move. */
  boolean arrange(Scan scan) {
    if (stamp != scan.stamp()) {
      moved = !ascends(scan.rows(), scan.count());
      if (moved) {
        deal(scan.rows(), scan.count(), scan.least(), scan.greatest());
      }
      stamp = scan.stamp();
    }
    return moved;
  }

  int[] rows() {
    return rows;
  }

  /** Returns, for each slot of the scan, where its row is in {@link #rows}. */
  int[] places() {
    return places;
  }

  private static boolean ascends(int[] listed, int count) {
    int signs = 0;
    for (int i = 1; i < count; i++) {
      signs |= listed[i] - listed[i - 1];
    }
    return signs >= 0;
  }

  /** Deals the rows into about as many equal stretches as there are rows. */
  private void deal(int[] listed, int count, int least, int greatest) {
    if (rows.length < count) {
      rows = new int[count];
      places = new int[count];
      counts = new int[count + 1];
    }
    int shift = Integer.SIZE - Integer.numberOfLeadingZeros((greatest - least) / count);
    Arrays.fill(counts, 0, count + 1, 0);
    for (int i = 0; i < count; i++) {
      counts[((listed[i] - least) >>> shift) + 1]++;
    }
    for (int i = 1; i < count; i++) {
      counts[i] += counts[i - 1];
    }
    for (int i = 0; i < count; i++) {
      int place = counts[(listed[i] - least) >>> shift]++;
      places[i] = place;
      rows[place] = listed[i];
    }
  }
}
