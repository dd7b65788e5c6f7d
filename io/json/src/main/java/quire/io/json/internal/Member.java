package quire.io.json.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.UniqueNames;

/**
 * What some rows have under one key: the kinds of its values, and the members of those. Each {@link
 * SpanRows} has a tree of these, and the reader has one that absorbs them all.
 */
final class Member {
  // An object with more keys than this is a map, whose keys are data.
  private static final int MOST_KEYS = 1000;

  /** How the values are taken apart. */
  enum Form {
    SCALAR,
    STRUCT,
    LIST,
    /** Objects as lists of their keys and values. */
    MAP
  }

  final String key;

  /** The key as a parser can look for it, unless it has half a surrogate pair. */
  final @Nullable SerializedString spelling;

  final Kinds kinds = new Kinds();
  final Map<String, Member> members = new LinkedHashMap<>();
  private final @Nullable String name;
  private final Map<String, DataType> given;
  private final @Nullable Member guide;
  private @Nullable DataType declared;

  /**
   * The levels of lists and structs that the values may have; negative if objects are flattened.
   */
  private final int room;

  /** What the lists have, or the entries of the maps. */
  @Nullable Member element;

  Form form = Form.STRUCT;

  /** The type of what a {@link Filling} holds for this member. */
  DataType stored = DataType.STRING;

  /** A key that one object has twice, which is a fault if the objects are taken apart. */
  @Nullable QuireException twice;

  // What a span keeps while it reads: the values, and the order in which keys last came.
  @Nullable Filling filling;
  @Nullable Member first;
  @Nullable Member next;
  long lastPlace = -1;
  int elements;

  /** Creates the member that is the row itself, given the types of some columns. */
  Member(Map<String, DataType> given, boolean nested) {
    this(given, nested ? Types.MAX_DEPTH + 1 : -1, null);
  }

  private Member(Map<String, DataType> given, int room, @Nullable Member guide) {
    this.room = room;
    key = "";
    spelling = null;
    name = null;
    this.given = given;
    this.guide = guide;
  }

  private Member(Member parent, String key, String name, @Nullable Member guide) {
    this.key = key;
    spelling = Values.isUnicode(key) ? new SerializedString(key) : null;
    this.name = name;
    this.guide = guide;
    given = parent.given;
    room = parent.room - 1;
    declared = guide == null ? given.get(name) : guide.declared;
    if (guide != null) {
      kinds.addAll(guide.kinds);
    }
    reconsider();
  }

  /** Returns a row that this one guides. Members are added to it under this one's lock. */
  Member blank() {
    return new Member(given, room, this);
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
        found,
        any ->
            new Member(
                this,
                found,
                UniqueNames.member(name, found),
                guide == null ? null : guide.members.get(found)));
  }

  /** Returns the member of the elements, which goes by the name of its list. */
  Member element() {
    Member made = element;
    if (made == null) {
      made = new Member(this, "", name(), guide == null ? null : guide.element);
      if (form == Form.MAP) {
        made.kinds.add(Kinds.OBJECT);
        made.reconsider();
        made.member("key").kinds.add(Kinds.OPAQUE);
        made.member("value");
      }
      element = made;
    }
    return made;
  }

  /**
   * Returns whether it matters where a struct is null, which it does not to its flattened fields.
   */
  boolean isNested() {
    return room >= 0;
  }

  /** Returns whether a span has stored anything of this. */
  boolean isBegun() {
    return filling != null || !members.isEmpty() || element != null;
  }

  /** Returns whether the last key was one too many for a column of its own. */
  boolean hasBecomeCrowded() {
    return !isRow() && members.size() > MOST_KEYS && kinds.add(Kinds.CROWDED);
  }

  /** Chooses the form and type that suit the kinds, and returns whether they have changed. */
  boolean reconsider() {
    Form fitting = declared == null && room != 0 ? fittingForm() : Form.SCALAR;
    DataType type =
        switch (fitting) {
          case STRUCT -> DataType.BOOL;
          case LIST, MAP -> DataType.LONG;
          case SCALAR -> declared == null ? kinds.type() : declared;
        };
    boolean changed = fitting != form || !type.equals(stored);
    if (fitting != form) {
      form = fitting;
      element = null;
      first = null;
      List<Member> dropped = List.copyOf(members.values());
      members.clear();
      dropped.forEach(this::absorbPart);
    }
    stored = type;
    return changed;
  }

  private Form fittingForm() {
    if (kinds.has(Kinds.OBJECT) && kinds.only(Kinds.OBJECT)) {
      return Form.STRUCT;
    }
    if (kinds.has(Kinds.CROWDED) && kinds.only(Kinds.OBJECT | Kinds.CROWDED) && room > 1) {
      return Form.MAP;
    }
    return kinds.has(Kinds.ARRAY) && kinds.only(Kinds.ARRAY) && room > 0 ? Form.LIST : Form.SCALAR;
  }

  /** Adds what other rows have shown. */
  void absorb(Member other) {
    if (!isRow()) {
      kinds.addAll(other.kinds);
      reconsider();
    }
    twice = twice == null ? other.twice : twice;
    other.members.values().forEach(this::absorbPart);
    if (other.element != null && other.form == form) {
      element().absorb(other.element);
    }
  }

  private void absorbPart(Member part) {
    if (form == Form.MAP) {
      element().member("value").absorb(part);
    } else if (form == Form.STRUCT) {
      member(part.key).absorb(part);
      if (hasBecomeCrowded()) {
        reconsider();
      }
    }
  }

  /**
   * Makes the choices that need all rows. Objects that never have a key are text, if they would be
   * flattened away.
   */
  void settle() {
    if (form == Form.STRUCT && members.isEmpty() && !isRow() && !isNested()) {
      kinds.add(Kinds.OPAQUE);
      reconsider();
    }
    if (form == Form.STRUCT && twice != null) {
      throw twice;
    }
    members.values().forEach(Member::settle);
    if (form == Form.LIST || form == Form.MAP) {
      element().settle();
    }
  }

  /** Returns whether this or one of its parts has a name. */
  boolean has(String part) {
    return part.equals(name)
        || (element != null && element.has(part))
        || members.values().stream().anyMatch(member -> member.has(part));
  }

  /** Gives a column the type that was declared for the name that it has ended up with. */
  void declare(@Nullable DataType type) {
    declared = type;
    reconsider();
  }

  /** Returns whether some rows were read as all rows must be. */
  boolean agreesWith(Member some) {
    if (form != some.form || !stored.equals(some.stored)) {
      return !some.isBegun();
    }
    return (some.element == null || element().agreesWith(some.element))
        && some.members.values().stream()
            .allMatch(own -> members.containsKey(own.key) && members.get(own.key).agreesWith(own));
  }
}
