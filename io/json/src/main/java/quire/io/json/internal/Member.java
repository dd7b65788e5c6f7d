package quire.io.json.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.io.internal.columnar.UniqueNames;

/**
 * What some rows have under one key: the kinds of its values, and the members of those. Each {@link
 * Stretch} has a tree of these, and the reader has one that absorbs them all.
 */
final class Member {
  // An object with more keys than this is a map, whose keys are data.
  private static final int MOST_KEYS = 1000;

  /** How the values are taken apart. */
  enum Form {
    SCALAR,
    STRUCT
  }

  final String key;
  final Kinds kinds = new Kinds();
  final Map<String, Member> members = new LinkedHashMap<>();
  private final @Nullable String name;
  private final Map<String, DataType> given;
  private final @Nullable Member guide;
  private @Nullable DataType declared;
  Form form = Form.STRUCT;

  /** The type of what a {@link Filling} holds for this member. */
  DataType stored = DataType.STRING;

  /** A key that one object has twice, which is a fault if the objects are taken apart. */
  @Nullable QuireException twice;

  // What a stretch keeps while it reads: the values, and the order in which keys last came.
  @Nullable Filling filling;
  @Nullable Member first;
  @Nullable Member next;
  long lastPlace = -1;

  /** Creates the member that is the row itself, given the types of some columns. */
  Member(Map<String, DataType> given) {
    this(given, null);
  }

  private Member(Map<String, DataType> given, @Nullable Member guide) {
    key = "";
    name = null;
    this.given = given;
    this.guide = guide;
  }

  private Member(Member parent, String key, @Nullable Member guide) {
    this.key = key;
    this.guide = guide;
    name = UniqueNames.member(parent.name, key);
    given = parent.given;
    declared = guide == null ? given.get(name) : guide.declared;
    if (guide != null) {
      kinds.addAll(guide.kinds);
    }
    reconsider();
  }

  /** Returns a row that this one guides. Members are added to it under this one's lock. */
  Member blank() {
    return new Member(given, this);
  }

  String name() {
    return requireNonNull(name);
  }

  boolean isRow() {
    return name == null;
  }

  /** Returns the member of a key, which starts out with what the guide knows of it. */
  Member member(String found) {
    return members.computeIfAbsent(
        found, any -> new Member(this, found, guide == null ? null : guide.members.get(found)));
  }

  /** Returns whether the last key was one too many for a column of its own. */
  boolean hasBecomeCrowded() {
    return !isRow() && members.size() > MOST_KEYS && kinds.add(Kinds.CROWDED);
  }

  /** Chooses the form and type that suit the kinds, and returns whether they have changed. */
  boolean reconsider() {
    boolean struct = declared == null && kinds.has(Kinds.OBJECT) && kinds.only(Kinds.OBJECT);
    Form fitting = struct ? Form.STRUCT : Form.SCALAR;
    DataType type = struct ? DataType.BOOL : declared == null ? kinds.type() : declared;
    boolean changed = fitting != form || !type.equals(stored);
    form = fitting;
    stored = type;
    if (!struct) {
      members.clear();
      first = null;
    }
    return changed;
  }

  /** Adds what other rows have shown. */
  void absorb(Member other) {
    if (!isRow()) {
      kinds.addAll(other.kinds);
      reconsider();
    }
    twice = twice == null ? other.twice : twice;
    for (Member theirs : other.members.values()) {
      if (form == Form.STRUCT) {
        member(theirs.key).absorb(theirs);
        if (hasBecomeCrowded()) {
          reconsider();
        }
      }
    }
  }

  /** Makes the choices that need all rows. Objects that never have a key are text. */
  void settle() {
    if (form == Form.STRUCT && members.isEmpty() && !isRow()) {
      kinds.add(Kinds.OPAQUE);
      reconsider();
    }
    if (form == Form.STRUCT && twice != null) {
      throw twice;
    }
    members.values().forEach(Member::settle);
  }

  /** Gives a column the type that was declared for the name that it has ended up with. */
  void declare(@Nullable DataType type) {
    declared = type;
    reconsider();
  }

  /** Returns whether some rows were read as all rows must be. */
  boolean agreesWith(Member some) {
    if (form != some.form || !stored.equals(some.stored)) {
      return some.filling == null && some.members.isEmpty();
    }
    return some.members.values().stream()
        .allMatch(own -> members.containsKey(own.key) && members.get(own.key).agreesWith(own));
  }
}
