package quire.io.db.internal;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one partition holds now.
 *
 * @param live its published volume, if it has one
 * @param staged the volumes inserted since, oldest first
 * @param merged the outcome of its last organize, if there was one
 */
public record Partition(
    TableDef table, Key key, List<Part> live, List<Part> staged, List<Part> merged) {
  /** Returns the volumes that hold the live rows, then the staged ones. */
  public List<Part> inputs() {
    return Stream.concat(live.stream(), staged.stream()).toList();
  }

  /** Returns whether a merged volume holds all rows. Every later insert would have added some. */
  public boolean isOrganized() {
    return !merged.isEmpty() && Part.rows(merged) == Part.rows(inputs());
  }

  /** Returns how many rows of a chunk are here. */
  public long rowsOf(String digest) {
    return inputs().stream()
        .flatMap(part -> part.chunks().stream())
        .filter(chunk -> chunk.digest().equals(digest))
        .mapToLong(Part.Chunk::rows)
        .sum();
  }

  public String label() {
    return table.name() + " " + table.text(key);
  }
}
