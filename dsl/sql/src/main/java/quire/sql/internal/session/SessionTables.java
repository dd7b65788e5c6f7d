package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.runtime.Once;
import quire.dsl.Frame;
import quire.sql.internal.bind.Binder;
import quire.sql.internal.bind.TableLookup;

/** What the names in one statement stand for. A name that is used twice is the same frame twice. */
public final class SessionTables implements TableLookup {
  private static final int MOST_VIEWS = 64;
  private static final Set<String> SCHEMAS = Set.of("main", "memory", "temp");

  private final io.vavr.collection.Map<String, OwnRelation> relations;
  private final Once<Map<String, Supplier<Frame>>> stored;
  private final @Nullable StoredTables folder;
  private final FileTables files;
  private final Map<String, Frame> opened = new HashMap<>();
  private final Set<String> opening = new LinkedHashSet<>();

  SessionTables(
      io.vavr.collection.Map<String, OwnRelation> relations,
      @Nullable StoredTables folder,
      FileTables files) {
    this.relations = relations;
    this.folder = folder;
    this.files = files;
    stored = new Once<>(() -> folder == null ? Map.of() : folder.tables());
  }

  /** Returns a name without the schema, of which there is only one. */
  static String simpleName(List<String> parts) {
    List<String> before = parts.subList(0, parts.size() - 1);
    return before.stream().allMatch(part -> SCHEMAS.contains(part.toLowerCase(Locale.ROOT)))
        ? parts.get(before.size())
        : String.join(".", parts);
  }

  Optional<OwnRelation> own(String name) {
    return relations.get(name).toJavaOptional();
  }

  /** Returns how the folder spells a name, if it has that table. */
  Optional<String> storedName(String name) {
    if (stored.get().containsKey(name)) {
      return Optional.of(name);
    }
    List<String> alike = stored.get().keySet().stream().filter(name::equalsIgnoreCase).toList();
    if (alike.size() > 1) {
      throw new Refusal("42P09", "The table '" + name + "' could be any of " + alike);
    }
    return alike.stream().findFirst();
  }

  /** Returns these tables and one more. */
  SessionTables with(String name, Frame frame) {
    return new SessionTables(
        relations.put(name, new OwnRelation.Given(name, frame)), folder, files);
  }

  FileTables files() {
    return files;
  }

  @Override
  public Optional<Cursor> table(List<String> parts) {
    String name = simpleName(parts);
    OwnRelation own = own(name).orElse(null);
    if (own != null) {
      return Optional.of(once(own.name(), () -> frame(own)));
    }
    return storedName(name)
        .<Cursor>map(found -> once(found, requireNonNull(stored.get().get(found))))
        .or(() -> FileOptions.hasExtension(name) ? Optional.of(path(name)) : Optional.empty());
  }

  private Frame once(String name, Supplier<Frame> open) {
    Frame frame = opened.get(name);
    if (frame == null) {
      if (!opening.add(name)) {
        throw new Refusal("42P17", "The view '" + name + "' is made of itself");
      }
      try {
        if (opening.size() > MOST_VIEWS) {
          throw new Refusal("54000", "Views may be nested " + MOST_VIEWS + " deep");
        }
        frame = open.get();
      } finally {
        opening.remove(name);
      }
      opened.put(name, frame);
    }
    return frame;
  }

  Frame frame(OwnRelation relation) {
    if (relation instanceof OwnRelation.View view) {
      Frame rows =
          new Binder(view.query(), this, List.of()).query(Commands.select(view.query())).frame();
      return Renaming.first(rows, view.columns());
    }
    return relation instanceof MemoryTable table
        ? table.frame()
        : ((OwnRelation.Given) relation).frame();
  }

  @Override
  public Cursor path(String location) {
    return files.read(List.of(location), FileOptions.NONE);
  }

  @Override
  public Optional<Cursor> function(
      String name, List<@Nullable Object> positional, Map<String, @Nullable Object> named) {
    if (name.equals(StoredTables.AT) && folder != null && folder.isDatabase()) {
      return Optional.of(folder.at(named.isEmpty() ? positional : List.of()));
    }
    return Ranges.NAMES.contains(name)
        ? Optional.of(Ranges.of(name, positional, named))
        : files.function(name, positional, named);
  }

  @Override
  public Collection<String> names() {
    Set<String> names = new TreeSet<>();
    relations.values().forEach(relation -> names.add(relation.name()));
    stored.get().keySet().stream().filter(name -> !relations.containsKey(name)).forEach(names::add);
    return names;
  }

  @Override
  public Collection<String> functionNames() {
    return Stream.concat(Ranges.NAMES.stream(), FileTables.functions().keySet().stream()).toList();
  }
}
