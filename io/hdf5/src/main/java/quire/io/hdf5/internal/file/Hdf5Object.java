package quire.io.hdf5.internal.file;

import io.jhdf.BufferBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.QuireException;
import quire.core.internal.runtime.Once;

/** An object in a file, and the path that it was reached by: a group, a dataset or a named type. */
public final class Hdf5Object {
  /** The most soft and external links that one path may pass through. */
  private static final int MOST_LINKS = 40;

  private final Hdf5File file;
  private final String path;
  private final Header header;
  private final Once<SortedMap<String, Link>> links;
  private final Once<Map<String, Bytes>> attributes;

  /** Reads the header of the object at an address. */
  public Hdf5Object(Hdf5File file, String path, long address) {
    this.file = file;
    this.path = path;
    header = file.parse(path, () -> Header.read(file, address));
    links = new Once<>(() -> parse(() -> Link.readAll(this)));
    attributes = new Once<>(() -> parse(() -> Attribute.index(this)));
  }

  /** Returns the names along a path. */
  public static List<String> steps(String path) {
    return Stream.of(path.split("/", -1))
        .filter(name -> !name.isEmpty() && !name.equals("."))
        .toList();
  }

  public Hdf5File file() {
    return file;
  }

  public String path() {
    return path;
  }

  public Header header() {
    return header;
  }

  public boolean isGroup() {
    return header.has(HeaderMessage.SYMBOL_TABLE) || header.has(HeaderMessage.LINK_INFO);
  }

  public boolean isDataset() {
    return header.has(HeaderMessage.LAYOUT);
  }

  /** Returns the links of a group, sorted by name. Other objects have none. */
  public SortedMap<String, Link> links() {
    return links.get();
  }

  /** Returns the path of a member of this group. */
  public String pathOf(String name) {
    return path.endsWith("/") ? path + name : path + "/" + name;
  }

  /** Returns the object that a hard link of this group names. */
  public Hdf5Object child(Link link) {
    return new Hdf5Object(file, pathOf(link.name()), link.address());
  }

  /** Returns the object at a path from here, if there is one. */
  public Optional<Hdf5Object> find(String target, boolean external) {
    return find(target, external, new int[] {MOST_LINKS});
  }

  private Optional<Hdf5Object> find(String target, boolean external, int[] linksLeft) {
    Optional<Hdf5Object> node = Optional.of(target.startsWith("/") ? file.root() : this);
    for (String name : steps(target)) {
      node =
          node.flatMap(
              group ->
                  Optional.ofNullable(group.links().get(name))
                      .map(link -> group.follow(link, external, linksLeft)));
    }
    return node;
  }

  private Hdf5Object follow(Link link, boolean external, int[] linksLeft) {
    String name = pathOf(link.name());
    if (link.kind() == Link.Kind.HARD) {
      return child(link);
    }
    if (link.kind() == Link.Kind.USER_DEFINED) {
      throw file.error(name, "is a user-defined link, which Quire does not support");
    }
    if (linksLeft[0]-- == 0) {
      throw file.error(
          name, "is part of a link loop, or of more than " + MOST_LINKS + " links in a row");
    }
    Hdf5Object start = this;
    if (link.kind() == Link.Kind.EXTERNAL) {
      if (!external) {
        throw file.error(
            name,
            "is an external link to "
                + link.target()
                + " in "
                + link.file()
                + "; ask for followExternalLinks() or --follow-external-links to open that file");
      }
      start = Hdf5File.open(parse(() -> file.path().resolveSibling(link.file()))).root();
    }
    return start
        .find(link.target(), external, linksLeft)
        .orElseThrow(
            () -> file.error(name, "is a link to " + link.target() + ", which does not exist"));
  }

  /** Returns the value of an attribute, as {@link Attribute#value} gives it. */
  public Optional<Object> attribute(String name) {
    return Optional.ofNullable(attributes.get().get(name))
        .map(body -> parse(() -> new Attribute(file, body.rest()).value()));
  }

  /** Returns the value of an attribute that is a string. */
  public Optional<String> text(String name) {
    return attribute(name)
        .map(
            value ->
                value instanceof byte[] bytes
                    ? new String(bytes, StandardCharsets.UTF_8)
                    : value.toString());
  }

  /** Returns the type of a dataset's elements, or the type that this object names. */
  public Type type() {
    return parse(() -> TypeParser.parse(message(HeaderMessage.DATATYPE).orElseThrow()));
  }

  /**
   * Returns the body of the first message of a type, which another object may hold for this one.
   */
  public Optional<Bytes> message(int type) {
    return header.all(type).stream()
        .findFirst()
        .map(message -> message.isShared() ? shared(file, body(message), type) : body(message));
  }

  /** Returns the first message of a type as jHDF parses it. */
  public <T> Optional<T> parsed(int type, Class<T> kind) {
    return message(type)
        .map(
            body -> {
              BufferBuilder framed =
                  new BufferBuilder().writeByte(type).writeShort(body.remaining()).writeByte(0);
              framed.writeBytes(body.copy(body.remaining()));
              return kind.cast(
                  io.jhdf.object.message.Message.readObjectHeaderV2Message(
                      framed.build(), new JhdfStorage(file), false));
            });
  }

  public Bytes body(HeaderMessage message) {
    return file.wrap(ByteBuffer.wrap(message.body()));
  }

  /** Follows a pointer to a message in the header of a named type. */
  private static Bytes shared(Hdf5File file, Bytes pointer, int type) {
    int version = pointer.u8();
    if (pointer.u8() == 1 && version >= 3) {
      throw Unsupported.feature("a shared message table");
    }
    pointer.skip(version == 1 ? 6 + file.lengthSize() : 0);
    return file.wrap(ByteBuffer.wrap(Header.read(file, pointer.address()).all(type).get(0).body()));
  }

  /** Does {@link Hdf5File#parse} for this object. */
  public <T> T parse(Supplier<T> reads) {
    return file.parse(path, reads);
  }

  /** Does {@link Hdf5File#error} for this object. */
  public QuireException error(String predicate) {
    return file.error(path, predicate);
  }
}
