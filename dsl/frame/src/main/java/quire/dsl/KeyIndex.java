package quire.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Names;
import quire.core.internal.operator.sort.SortedKeys;

/**
 * Finds a frame's rows by key, again and again. The first look-up sorts the keys, and each later
 * one is a binary search. An index may be shared among threads.
 *
 * <pre>{@code
 * KeyIndex byStore = sales.index("store", "item");
 * byStore.get("s001", "tea").show();
 * }</pre>
 */
public final class KeyIndex {
  private final Frame frame;
  private final List<String> names;
  private final SortedKeys keys;

  KeyIndex(Frame frame, List<String> names) {
    this.frame = frame;
    this.names = names;
    keys = new SortedKeys(frame.table(), names);
  }

  /**
   * Returns the rows, in their order, with these values in all keys or the first few. Null finds
   * null.
   */
  public Frame get(@Nullable Object @Nullable ... values) {
    List<@Nullable Object> key =
        new ArrayList<>(values == null ? Collections.singletonList(null) : Arrays.asList(values));
    return frame.derived(
        "Look up", keys.find(key), frame.term.step("index", names).call("get", key));
  }

  @Override
  public String toString() {
    return "An index by " + Names.list(names) + "; get(...) finds rows";
  }
}
