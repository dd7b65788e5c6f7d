package quire.io.hdf5.internal.save;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import quire.io.hdf5.internal.file.Bytes;
import quire.io.hdf5.internal.file.Hdf5Object;
import quire.io.hdf5.internal.file.HeaderMessage;
import quire.io.hdf5.internal.file.Link;

/** Adds members to groups. A group that is changed keeps its links in its header from then on. */
final class GroupWriter {
  private GroupWriter() {}

  /** Writes a new group of one member, and returns its address. */
  static long create(Edit edit, String name, long address) {
    List<HeaderMessage> messages = new ArrayList<>(MessageWriter.group());
    messages.add(MessageWriter.link(new Link(name, Link.Kind.HARD, address, "", "", -1)));
    return edit.put(HeaderWriter.of(messages));
  }

  /** Makes a name in a group lead to an object, in place of any that it led to. */
  static void link(Edit edit, Hdf5Object group, String name, long address) {
    List<HeaderMessage> added = new ArrayList<>();
    List<Link> others =
        group.links().values().stream().filter(link -> !link.name().equals(name)).toList();
    Set<Integer> removed = new HashSet<>(Set.of(HeaderMessage.SYMBOL_TABLE));
    long order = -1;
    boolean inHeader = false;
    Optional<Bytes> info = group.message(HeaderMessage.LINK_INFO);
    if (info.isEmpty()) {
      added.addAll(MessageWriter.group());
    } else {
      int flags = info.get().skip(1).u8();
      order = (flags & 1) != 0 ? info.get().number(8) : -1;
      inHeader = info.get().address() == Bytes.UNDEFINED;
      if (order >= 0 || !inHeader) {
        removed.add(HeaderMessage.LINK_INFO);
        added.add(MessageWriter.linkInfo(flags, order + 1));
      }
    }
    if (!inHeader) {
      others.forEach(link -> added.add(moved(group, link)));
    }
    added.add(MessageWriter.link(new Link(name, Link.Kind.HARD, address, "", "", order)));
    HeaderWriter.rewrite(
        edit,
        group,
        message ->
            removed.contains(message.type())
                || (message.type() == HeaderMessage.LINK
                    && Link.parse(group.body(message)).name().equals(name)),
        added);
  }

  private static HeaderMessage moved(Hdf5Object group, Link link) {
    if (link.kind() == Link.Kind.USER_DEFINED
        || (link.name() + link.file() + link.target()).contains("\uFFFD")) {
      throw group.error(
          "cannot be added to: its link '" + link.name() + "' is user-defined or not UTF-8");
    }
    return MessageWriter.link(link);
  }
}
