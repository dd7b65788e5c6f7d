package quire.io.arrow.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Nester;
import quire.io.internal.columnar.PartedTable;
import quire.io.internal.columnar.UniqueNames;
import quire.io.json.internal.PandasNotes;

/** Opens an Arrow file as a table over its mapping. Compressed buffers are decoded on first use. */
public final class ArrowReader {
  private final Region file;
  private final PartedTable table;
  private final PandasNotes pandas;
  private final List<Once<List<Array>>> batches = new ArrayList<>();
  private final List<Node> fields = new ArrayList<>();

  private ArrowReader(Region file) {
    this.file = file;
    Messages messages = Messages.of(file);
    if (messages.schema().endianness() != Endianness.Little) {
      throw new Damage("big-endian data is not supported");
    }
    Schema schema = messages.schema();
    pandas =
        new PandasNotes(
            Messages.pairs(schema.customMetadataLength(), schema::customMetadata)
                .get(PandasNotes.KEY));
    Map<Long, Node> coded = new HashMap<>();
    for (int i = 0; i < schema.fieldsLength(); i++) {
      fields.add(Node.of(schema.fields(i), 0, coded));
    }
    List<RecordBatch> headers =
        messages.rest().stream()
            .filter(one -> one.message().headerType() == MessageHeader.RecordBatch)
            .map(ArrowReader::header)
            .toList();
    table = new PartedTable(file, headers.size(), i -> headers.get(i).length());
    Map<Long, Entries> current = Map.of();
    for (Messages.Placed placed : messages.rest()) {
      Map<Long, Entries> known = current;
      if (placed.message().headerType() == MessageHeader.RecordBatch) {
        batches.add(new Once<>(() -> new Walk(placed, header(placed), known).arrays(fields)));
        continue;
      }
      Damage.check(
          placed.message().headerType() == MessageHeader.DictionaryBatch,
          "it has a message of no known kind");
      DictionaryBatch update = (DictionaryBatch) placed.message().header(new DictionaryBatch());
      Node node = requireNonNull(coded.get(update.id()), "a dictionary belongs to no field");
      Once<Array> added = new Once<>(() -> new Walk(placed, update.data(), known).array(node));
      current = new HashMap<>(known);
      current.put(
          update.id(),
          new Entries(
              update.isDelta() ? known.get(update.id()) : null,
              update.data().length(),
              added,
              table.store()));
    }
  }

  public static Table read(Path path, boolean nested) throws IOException {
    Region file = Region.map(path);
    return Damage.guard(
        file,
        () -> {
          ArrowReader reader = new ArrowReader(file);
          reader.addMembers(null, reader.fields, List.of(), nested);
          return reader.pandas.withIndex(reader.table.build());
        });
  }

  private static RecordBatch header(Messages.Placed placed) {
    return (RecordBatch) placed.message().header(new RecordBatch());
  }

  private void addMembers(
      @Nullable String parent, List<Node> members, List<Integer> path, boolean nested) {
    for (int i = 0; i < members.size(); i++) {
      Node node = members.get(i);
      String name = UniqueNames.member(parent, node.name);
      List<Integer> deeper = Stream.concat(path.stream(), Stream.of(i)).toList();
      if (node.form == Node.Form.STRUCT && !nested) {
        addMembers(name, node.children, deeper, false);
      } else {
        table.add(name, column(name, node, deeper, Nester.of(nested)));
      }
    }
  }

  private Vector column(String name, Node node, List<Integer> path, Nester nester) {
    ArrayVectors vectors = new ArrayVectors(file, table.describe(name));
    DataType type = vectors.of(node, place(0, path), nester).type();
    return table.opened(
        new PartedTable.Member(name, type, part -> Zone.UNKNOWN),
        part -> {
          ArrayVectors.Place place = place(part, path);
          // Decompressing here, and not in the first read, lets other threads go on to later parts.
          place.array().get().buffers().forEach(Once::get);
          return vectors.of(node, place, nester);
        });
  }

  private ArrayVectors.Place place(int part, List<Integer> path) {
    ArrayVectors.Place place =
        new ArrayVectors.Place(() -> batches.get(part).get().get(path.get(0)), null);
    for (int position : path.subList(1, path.size())) {
      place = place.child(position, true);
    }
    return place;
  }

  /** Deals out the nodes and buffers of one batch to its fields, depth first. */
  private final class Walk {
    private final Messages.Placed placed;
    private final RecordBatch batch;
    private final Map<Long, Entries> dictionaries;
    private int nodes;
    private int buffers;
    private int views;

    Walk(Messages.Placed placed, RecordBatch batch, Map<Long, Entries> dictionaries) {
      this.placed = placed;
      this.batch = batch;
      this.dictionaries = dictionaries;
    }

    List<Array> arrays(List<Node> members) {
      return members.stream().map(this::array).toList();
    }

    Array array(Node node) {
      Damage.check(nodes < batch.nodesLength(), "a batch has too few arrays");
      FieldNode counts = batch.nodes(nodes++);
      boolean union = node.form == Node.Form.SPARSE_UNION || node.form == Node.Form.DENSE_UNION;
      if (union && placed.message().version() < MetadataVersion.V5) {
        throw new Damage("unions from before Arrow 1.0 are not supported");
      }
      long count =
          node.form.buffers
              + (node.form == Node.Form.VIEW ? batch.variadicBufferCounts(views++) : 0);
      Damage.check(count <= batch.buffersLength() - buffers, "a batch has too few buffers");
      List<Once<Slice>> own = Stream.generate(this::buffer).limit(count).toList();
      return new Array(
          node,
          counts.length(),
          counts.nullCount() != 0,
          own,
          arrays(node.children),
          node.entries == null ? null : dictionaries.get(node.dictionaryId));
    }

    private Once<Slice> buffer() {
      Buffer buffer = batch.buffers(buffers++);
      Damage.check(
          buffer.offset() >= 0
              && buffer.length() >= 0
              && buffer.length() <= placed.message().bodyLength() - buffer.offset(),
          "a buffer lies outside its batch");
      Slice stored = new Slice(file, placed.body() + buffer.offset(), buffer.length());
      BodyCompression compression = batch.compression();
      return new Once<>(
          () ->
              compression == null
                  ? stored
                  : BufferCodec.decompress(compression.codec(), stored, table.store()));
    }
  }
}
