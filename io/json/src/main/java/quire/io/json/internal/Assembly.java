package quire.io.json.internal;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.ListVector;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Nester;

/** Joins what the spans have stored into columns. */
final class Assembly {
  private final Map<Member, List<Fragment>> fragments = new IdentityHashMap<>();
  private final Map<Member, Integer> elements = new IdentityHashMap<>();
  private int rows;

  Assembly(Member root, List<SpanRows> spans) {
    for (SpanRows span : spans) {
      int reached = Layout.checkRows((long) rows + span.rows);
      gather(root, span.root, rows);
      rows = reached;
    }
  }

  private void gather(Member all, Member some, int offset) {
    if (some.filling != null) {
      List<Fragment> column = fragments.computeIfAbsent(all, any -> new ArrayList<>());
      some.filling.flush().forEach(fragment -> column.add(fragment.movedBy(offset)));
    }
    some.members.forEach((key, own) -> gather(all.member(key), own, offset));
    if (some.element != null) {
      int before = elements.getOrDefault(all, 0);
      elements.put(all, Layout.checkRows((long) before + some.elements));
      gather(all.element(), some.element, before);
    }
  }

  int rows() {
    return rows;
  }

  Vector column(Member member) {
    return vector(member, rows);
  }

  private Vector vector(Member member, int size) {
    Vector own = Fragment.join(member.stored, fragments.getOrDefault(member, List.of()), size);
    int count = elements.getOrDefault(member, 0);
    return switch (member.form) {
      case SCALAR -> own;
      case STRUCT -> struct(member, own, size);
      case LIST -> ListVector.ofLengths(own, Extent.of(size), vector(member.element(), count));
      case MAP -> ListVector.ofLengths(own, Extent.of(size), struct(member.element(), null, count));
    };
  }

  private Vector struct(Member struct, @Nullable Vector presence, int size) {
    List<Vector> fields =
        struct.members.values().stream().map(field -> vector(field, size)).toList();
    return Nester.of(true).struct(presence, List.copyOf(struct.members.keySet()), fields);
  }
}
