package quire.io.parquet.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.store.Store;

/**
 * One dictionary for all the row groups of a text column that has few distinct values. Codes then
 * survive a gather across groups, and can index an array when rows are grouped.
 *
 * @param entries for each row group, what its own codes stand for
 */
record CommonDictionary(Dictionary dictionary, List<Batch> entries) {
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_PAGES = 1 << 13;
  private static final int FIRST_GROUPS = 8;

  /** Merges the dictionaries of some chunks, if they hold all the text and are cheap to read. */
  static Optional<CommonDictionary> of(
      Layout groups, IntFunction<ChunkReader> chunks, Store store) {
    // The first groups stand for the rest, so that a long file is given up at once.
    if (!areSmall(groups, chunks, Math.min(groups.parts(), FIRST_GROUPS))) {
      return Optional.empty();
    }
    GroupJobs.map(
        groups, group -> groups.size(group) == 0 ? 0 : chunks.apply(group).dictionaryBytes());
    if (!areSmall(groups, chunks, groups.parts())) {
      return Optional.empty();
    }
    List<Batch> all =
        GroupJobs.map(
            groups, group -> groups.size(group) == 0 ? new Batch() : chunks.apply(group).entries());
    Interner distinct = new Interner();
    List<Batch> entries = new ArrayList<>();
    for (Batch own : all) {
      Batch merged = new Batch().reset(own.size);
      for (int i = 0; i < own.size; i++) {
        merged.values[i] = distinct.intern(own.dictionary, own.code(i));
      }
      merged.dictionary = distinct.entries();
      entries.add(merged);
    }
    Dictionary common = distinct.entries().share();
    return common.size() > 0 && store.keeps(common)
        ? Optional.of(new CommonDictionary(common, entries))
        : Optional.empty();
  }

  private static boolean areSmall(Layout groups, IntFunction<ChunkReader> chunks, int count) {
    long bytes = 0;
    long pages = 0;
    for (int group = 0; group < count; group++) {
      if (groups.size(group) > 0) {
        ChunkReader chunk = chunks.apply(group);
        int own = chunk.dictionaryBytes();
        bytes += own;
        pages += chunk.layout().parts() + 1;
        double share = (double) groups.end(group) / groups.total();
        if (own < 0 || bytes > MOST_BYTES * share || pages > MOST_PAGES * share) {
          return false;
        }
      }
    }
    return true;
  }
}
