package quire.io.json.internal;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import quire.core.internal.data.Layout;
import quire.core.internal.vector.Vector;

/** Joins what the stretches have stored into columns. */
final class Assembly {
  private final Map<Member, List<Piece>> pieces = new IdentityHashMap<>();
  private int rows;

  Assembly(Member root, List<Stretch> stretches) {
    for (Stretch stretch : stretches) {
      int reached = Layout.checkRows((long) rows + stretch.rows);
      gather(root, stretch.root, rows);
      rows = reached;
    }
  }

  private void gather(Member all, Member some, int offset) {
    if (some.filling != null) {
      List<Piece> column = pieces.computeIfAbsent(all, any -> new ArrayList<>());
      some.filling.flush().forEach(piece -> column.add(piece.movedBy(offset)));
    }
    some.members.forEach((key, own) -> gather(all.member(key), own, offset));
  }

  int rows() {
    return rows;
  }

  Vector column(Member member) {
    return Piece.join(member.stored, pieces.getOrDefault(member, List.of()), rows);
  }
}
