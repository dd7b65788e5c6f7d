package quire.io.hdf5.internal.save;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.Link;
import quire.io.hdf5.internal.file.Message;
import quire.io.hdf5.internal.file.Node;

/** Adds members to groups. A group that is changed keeps its links in its header from then on. */
final class Groups {
  private Groups() {}

  /** Writes a new group of one member, and returns its address. */
  static long create(Edit edit, String name, long address) {
    List<Message> messages = new ArrayList<>(Messages.group());
    messages.add(Messages.link(new Link(name, Link.Kind.HARD, address, "", "", -1)));
    return edit.put(Headers.of(messages));
  }

  /** Makes a name in a group lead to an object, in place of any that it led to. */
  static void link(Edit edit, Node group, String name, long address) {
    List<Message> added = new ArrayList<>();
    List<Link> others =
        group.links().values().stream().filter(link -> !link.name().equals(name)).toList();
    Set<Integer> removed = new HashSet<>(Set.of(Message.SYMBOL_TABLE));
    long order = -1;
    boolean inHeader = false;
    Optional<Bytes> info = group.message(Message.LINK_INFO);
    if (info.isEmpty()) {
      added.addAll(Messages.group());
    } else {
      int flags = info.get().skip(1).u8();
      order = (flags & 1) != 0 ? info.get().number(8) : -1;
      inHeader = info.get().address() == Bytes.UNDEFINED;
      if (order >= 0 || !inHeader) {
        removed.add(Message.LINK_INFO);
        added.add(Messages.linkInfo(flags, order + 1));
      }
    }
    if (!inHeader) {
      others.forEach(link -> added.add(moved(group, link)));
    }
    added.add(Messages.link(new Link(name, Link.Kind.HARD, address, "", "", order)));
    Headers.rewrite(
        edit,
        group,
        message ->
            removed.contains(message.type())
                || (message.type() == Message.LINK
                    && Link.parse(group.body(message)).name().equals(name)),
        added);
  }

  private static Message moved(Node group, Link link) {
    if (link.kind() == Link.Kind.USER_DEFINED
        || (link.name() + link.file() + link.target()).contains("\uFFFD")) {
      throw group.error(
          "cannot be added to: its link '" + link.name() + "' is user-defined or not UTF-8");
    }
    return Messages.link(link);
  }
}
