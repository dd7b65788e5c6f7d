package quire.io.db;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.Key;
import quire.io.db.internal.TableDef;

/**
 * Some tables and partitions, such as {@code Selection.tables("trade").partitions(day)}. Immutable.
 * An empty list selects nothing, and a name or key that matches nothing is an error.
 */
public final class Selection {
  private final @Nullable List<String> tables;
  private final @Nullable List<?> partitions;

  private Selection(@Nullable List<String> tables, @Nullable List<?> partitions) {
    this.tables = tables;
    this.partitions = partitions;
  }

  /** Selects all partitions of all tables. */
  public static Selection all() {
    return new Selection(null, null);
  }

  /** Selects all partitions of these tables. */
  public static Selection tables(String... names) {
    return tables(Arrays.asList(names));
  }

  /** Selects all partitions of these tables. */
  public static Selection tables(Collection<String> names) {
    return new Selection(new ArrayList<>(names), null);
  }

  /** Keeps the partitions with these keys, each a value or its text. */
  public Selection partitions(@Nullable Object @Nullable ... keys) {
    return partitions(keys == null ? Collections.singletonList(null) : Arrays.asList(keys));
  }

  /** Keeps the partitions with these keys, each a value or its text. */
  public Selection partitions(Collection<?> keys) {
    return new Selection(
        tables, keys == null ? Collections.singletonList(null) : new ArrayList<>(keys));
  }

  boolean isOfWholeTables() {
    return partitions == null;
  }

  /** Returns the selected tables among these. */
  List<TableDef> among(List<TableDef> all) {
    return tables == null
        ? all
        : tables.stream().distinct().map(name -> Catalog.named(all, name)).toList();
  }

  /** Returns the selected partitions among those that {@code known} gives for each table. */
  <T> List<T> resolve(List<TableDef> candidates, Function<TableDef, NavigableMap<Key, T>> known) {
    List<TableDef> selected = among(candidates);
    List<T> found = new ArrayList<>();
    BitSet matched = new BitSet();
    Set<String> existing = new LinkedHashSet<>();
    for (TableDef table : selected) {
      NavigableMap<Key, T> all = known.apply(table);
      NavigableMap<Key, T> kept = partitions == null ? all : new TreeMap<>();
      if (partitions != null) {
        all.keySet().forEach(key -> existing.add(table.text(key)));
        for (int i = 0; i < partitions.size(); i++) {
          Key key = keyOrNull(table, partitions.get(i));
          T partition = key == null ? null : all.get(key);
          if (partition != null) {
            matched.set(i);
            kept.put(key, partition);
          }
        }
      }
      found.addAll(kept.values());
    }
    if (partitions != null && matched.nextClearBit(0) < partitions.size()) {
      throw Names.unknown("partition", Texts.of(partitions.get(matched.nextClearBit(0))), existing);
    }
    return found;
  }

  // A key may be meant for another of the tables, whose keys have another type.
  private static @Nullable Key keyOrNull(TableDef table, @Nullable Object value) {
    try {
      return Key.of(table.keyType(), value);
    } catch (QuireException e) {
      return null;
    }
  }
}
