package quire.io.hdf5.internal.file;

import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.SymbolTableEntry;
import io.jhdf.btree.BTreeV1;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.SymbolTableMessage;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * A name in a group. jHDF's parser is not used for link messages, since it takes paths for ASCII.
 *
 * @param address the object's header, if the link is hard
 * @param file the other file, if the link is external
 * @param target the object's path, unless the link is hard
 * @param order the creation order, or -1 if the group does not keep it
 */
public record Link(String name, Kind kind, long address, String file, String target, long order) {
  /** How a link names its object. */
  public enum Kind {
    HARD,
    SOFT,
    EXTERNAL,
    USER_DEFINED
  }

  /** Returns the links of a group by name, whichever of the three ways it keeps them in. */
  static SortedMap<String, Link> readAll(Hdf5Object group) {
    SortedMap<String, Link> links = new TreeMap<>();
    Consumer<Link> add = link -> links.put(link.name, link);
    Hdf5File file = group.file();
    group
        .parsed(HeaderMessage.SYMBOL_TABLE, SymbolTableMessage.class)
        .ifPresent(table -> readSymbols(file, table, add));
    for (HeaderMessage message : group.header().all(HeaderMessage.LINK)) {
      add.accept(parse(file.wrap(ByteBuffer.wrap(message.body()))));
    }
    group
        .parsed(HeaderMessage.LINK_INFO, LinkInfoMessage.class)
        .ifPresent(
            info ->
                FractalHeap.forEach(
                    file,
                    info.getFractalHeapAddress(),
                    info.getBTreeNameIndexAddress(),
                    4,
                    body -> add.accept(parse(body))));
    return Collections.unmodifiableSortedMap(links);
  }

  private static void readSymbols(Hdf5File file, SymbolTableMessage table, Consumer<Link> add) {
    JhdfStorage storage = new JhdfStorage(file);
    ByteBuffer names = new LocalHeap(storage, table.getLocalHeapAddress()).getDataBuffer();
    IntFunction<String> text = offset -> file.wrap(names).at(offset).name(1);
    for (long leaf :
        BTreeV1.createGroupBTree(storage, table.getBTreeAddress()).getChildAddresses()) {
      for (SymbolTableEntry entry :
          new GroupSymbolTableNode(storage, leaf).getSymbolTableEntries()) {
        String name = text.apply(entry.getLinkNameOffset());
        add.accept(
            entry.getCacheType() == 2
                ? new Link(name, Kind.SOFT, 0, "", text.apply(entry.getLinkValueOffset()), -1)
                : new Link(name, Kind.HARD, entry.getObjectHeaderAddress(), "", "", -1));
      }
    }
  }

  /** Parses the body of a link message. */
  public static Link parse(Bytes body) {
    int flags = body.skip(1).u8();
    int type = (flags & 8) != 0 ? body.u8() : 0;
    long order = (flags & 4) != 0 ? body.number(8) : -1;
    body.skip((flags & 16) != 0 ? 1 : 0);
    String name = body.text(Math.toIntExact(body.number(1 << (flags & 3))));
    return switch (type) {
      case 0 -> new Link(name, Kind.HARD, body.address(), "", "", order);
      case 1 -> new Link(name, Kind.SOFT, 0, "", body.text(body.u16()), order);
      case 64 -> new Link(name, Kind.EXTERNAL, 0, body.skip(3).name(1), body.name(1), order);
      default -> new Link(name, Kind.USER_DEFINED, 0, "", "", order);
    };
  }
}
