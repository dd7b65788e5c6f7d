package quire.io.hdf5.internal;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Columns;
import quire.io.hdf5.internal.file.Dataset;
import quire.io.hdf5.internal.file.Hdf5File;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.Link;
import quire.io.hdf5.internal.pandas.Pandas;
import quire.io.hdf5.internal.read.Elements;
import quire.io.hdf5.internal.read.Hdf5Table;
import quire.io.hdf5.internal.save.SavedColumn;

/** What a file holds. An object that cannot be read is listed as such, and hides no other. */
public final class ObjectListing {
  private static final int MOST_PATH = 1 << 16;

  /**
   * One name in the file.
   *
   * @param table the object, if it is a dataset or a pandas object, and not part of the latter
   */
  private record Entry(
      String name,
      String kind,
      @Nullable String dimensions,
      @Nullable String type,
      @Nullable Hdf5Object table) {}

  /** A link that is yet to be looked at. */
  private record Step(Hdf5Object group, Link link, boolean inPandas) {}

  private final Hdf5File file;

  private ObjectListing(Hdf5File file) {
    this.file = file;
  }

  /** Asks something of a file as it is now. */
  public static <T> T ask(Path path, Function<ObjectListing, T> question) {
    return Hdf5File.read(path, file -> question.apply(new ObjectListing(file)));
  }

  /** Returns the name, kind, dimensions and type of every object. */
  public Cursor objects() {
    return listing(entries());
  }

  /** Returns the name, dimensions and type of every table. */
  public Cursor tables() {
    return listing(entries().stream().filter(entry -> entry.table != null).toList()).drop("kind");
  }

  /** Opens the table at a path, or the only one if the path is null. */
  public Hdf5Table open(@Nullable String path, boolean external) {
    Hdf5Object node =
        path == null ? only() : file.root().find(path, external).orElseThrow(() -> unknown(path));
    if (Pandas.kind(node).isPresent()) {
      return Pandas.open(node);
    }
    Elements elements = new Elements(node);
    return new Hdf5Table(node, elements.rows(), SavedColumn.strands(elements));
  }

  private List<String> names() {
    return distinctTables().stream().map(Hdf5Object::path).toList();
  }

  private List<Hdf5Object> distinctTables() {
    Set<Long> seen = new HashSet<>();
    return entries().stream()
        .map(Entry::table)
        .filter(node -> node != null && seen.add(node.header().address()))
        .toList();
  }

  /** Returns the only table, or says why there is not just one. */
  public Hdf5Object only() {
    entries().stream()
        .filter(entry -> entry.kind.equals("unreadable"))
        .findFirst()
        .ifPresent(
            entry -> {
              throw new QuireException(entry.type + ". To read another dataset, name it");
            });
    List<Hdf5Object> all = distinctTables();
    List<Hdf5Object> flat =
        all.stream()
            .filter(node -> node.isGroup() || Dataset.of(node).space().rank() <= 2)
            .toList();
    if (flat.size() == 1 || all.size() == 1) {
      return (flat.size() == 1 ? flat : all).get(0);
    }
    throw new QuireException(
        all.isEmpty()
            ? file.path() + " has no dataset"
            : "%s has %s datasets; name one with Hdf5.dataset or --dataset. They are %s"
                .formatted(file.path(), all.size(), Names.list(names())));
  }

  private QuireException unknown(String path) {
    return new QuireException(
        file.path() + ": " + Names.unknown("dataset", path, names()).getMessage());
  }

  /** Walks the groups depth first, each once, without following soft or external links. */
  private List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    Deque<Step> pending = new ArrayDeque<>();
    Set<Long> seen = new HashSet<>();
    entries.add(visit(file.root(), false, pending, seen));
    for (Step step = pending.poll(); step != null; step = pending.poll()) {
      Link link = step.link;
      String name = step.group.pathOf(link.name());
      if (name.length() > MOST_PATH) {
        throw new QuireException(
            file.path() + " has a path of more than " + MOST_PATH + " characters");
      }
      try {
        entries.add(
            switch (link.kind()) {
              case HARD -> visit(step.group.child(link), step.inPandas, pending, seen);
              case SOFT -> new Entry(name, "soft link", null, link.target(), null);
              case EXTERNAL ->
                  new Entry(name, "external link", null, link.file() + ":" + link.target(), null);
              case USER_DEFINED -> new Entry(name, "user-defined link", null, null, null);
            });
      } catch (QuireException e) {
        Parallel.checkInterrupt();
        entries.add(new Entry(name, "unreadable", null, e.getMessage(), null));
      }
    }
    return entries;
  }

  private static Entry visit(
      Hdf5Object node, boolean inPandas, Deque<Step> pending, Set<Long> seen) {
    if (node.isDataset()) {
      Dataset dataset = Dataset.of(node);
      return new Entry(
          node.path(),
          "dataset",
          dataset.space().describe(),
          dataset.type().describe(),
          inPandas ? null : node);
    }
    if (!node.isGroup()) {
      return new Entry(node.path(), "named type", null, node.type().describe(), null);
    }
    Optional<String> pandas = Pandas.kind(node);
    if (seen.add(node.header().address())) {
      List<Link> links = new ArrayList<>(node.links().values());
      Collections.reverse(links);
      for (Link link : links) {
        // pandas may keep further objects below one, so only the names that it uses itself are its
        // parts.
        boolean part =
            pandas.isPresent()
                && link.name().matches("table|meta|values|index(_\\w+)?|axis\\d.*|block\\d+_.*");
        if (pandas.isEmpty() || !link.name().equals("_i_table")) {
          pending.push(new Step(node, link, inPandas || part));
        }
      }
    }
    return pandas
        .map(
            kind ->
                new Entry(
                    node.path(), "group", shape(node), "pandas " + kind, inPandas ? null : node))
        .orElseGet(() -> new Entry(node.path(), "group", null, null, null));
  }

  /** Returns no shape for a pandas object that cannot be read. Opening it tells why. */
  private static @Nullable String shape(Hdf5Object pandas) {
    try {
      return Pandas.shape(pandas);
    } catch (QuireException e) {
      Parallel.checkInterrupt();
      return null;
    }
  }

  private static Cursor listing(List<Entry> entries) {
    Schema schema =
        Schema.of(
            Stream.of("name", "kind", "dimensions", "type")
                .map(name -> Field.of(name, DataType.STRING))
                .toList());
    return Columns.copyOfRows(
        schema,
        entries.stream()
            .map(entry -> Arrays.asList(entry.name, entry.kind, entry.dimensions, entry.type))
            .toList());
  }
}
