package quire.io.arrow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Types;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Compression;
import quire.io.internal.columnar.Maps;
import quire.io.internal.columnar.RowGroups;

/** Writes an Arrow file, with its record batches encoded on all cores and appended in order. */
public final class ArrowWriter {
  private static final long BATCH_BYTES = 8 << 20;

  private final OutputStream out;
  private long position;

  private ArrowWriter(OutputStream out) {
    this.out = out;
  }

  /** Writes a table, with a dictionary for each of the {@code coded} columns. */
  public static void write(Table table, Path file, Compression codec, Set<String> coded)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      new ArrowWriter(out).write(table, codec, coded);
    }
  }

  private void write(Table table, Compression codec, Set<String> coded) throws IOException {
    List<Table> pieces = Pieces.of(table);
    Set<String> mapped =
        table.schema().names().stream()
            .filter(name -> Maps.areProper(pieces, name))
            .collect(Collectors.toSet());
    Metadata metadata = new Metadata(table.schema(), coded, mapped);
    append(Arrays.copyOf(Messages.MAGIC.getBytes(UTF_8), Long.BYTES));
    append(metadata.schemaMessage());
    Map<Integer, Interner> listed = new HashMap<>();
    List<Metadata.Place> dictionaries = new ArrayList<>();
    for (int column : coded.stream().mapToInt(table.schema()::indexOf).sorted().toArray()) {
      Interner entries = distinct(table.schema().get(column), pieces);
      Body body = new Body(codec, 0, entries.size());
      body.add(listing(table.vector(column).type(), entries.entries().share()));
      dictionaries.add(append(body, column));
      listed.put(column, entries);
    }
    long bytes = RowGroups.bytes(table, Math.max(BATCH_BYTES, 1024L * table.schema().size()));
    List<RowGroups.Group> groups = RowGroups.of(pieces, bytes);
    List<Metadata.Place> batches = new ArrayList<>();
    Parallel.<Body>ordered(
        "writing",
        groups.size(),
        RowGroups.window(2 * bytes),
        () ->
            task -> {
              RowGroups.Group group = groups.get(task);
              Body body = new Body(codec, group.from(), group.size());
              for (int column = 0; column < table.schema().size(); column++) {
                Vector values = group.piece().vector(column);
                Interner entries = listed.get(column);
                body.add(entries == null ? values : codes(values, entries));
              }
              return body;
            },
        body -> batches.add(append(body, -1)));
    append(metadata.tail(dictionaries, batches));
  }

  private static Interner distinct(Field field, List<Table> pieces) {
    Types.require(
        field,
        field.type().equals(DataType.STRING) || field.type().equals(DataType.BINARY),
        "STRING or BINARY");
    Interner entries = new Interner();
    pieces.forEach(piece -> intern(field, piece.vector(field.name()), piece.size(), entries));
    return entries;
  }

  private static void intern(Field field, Vector vector, int rows, Interner entries) {
    for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
      Batch batch = scan.read(vector);
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          entries.intern(batch.dictionary, batch.code(i));
        }
      }
      if (entries.footprint() > Math.max(Caller.budget(), BATCH_BYTES)) {
        throw new QuireException(
            "The distinct values of column '"
                + field.name()
                + "' exceed the memory budget; write it without a dictionary");
      }
    }
  }

  private static Vector listing(DataType type, Dictionary entries) {
    return new Kernel(
        type,
        (in, out) -> {
          System.arraycopy(in[0].values, 0, out.values, 0, out.size);
          out.dictionary = entries;
        },
        Sequence.ROWS);
  }

  private static Vector codes(Vector text, Interner entries) {
    return new Kernel(
        DataType.INT,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = out.isNull(i) ? 0 : entries.find(in[0].dictionary, in[0].code(i));
            if (out.values[i] < 0) {
              throw new QuireException(
                  "A column changed while it was being written; call materialize() first");
            }
          }
        },
        text);
  }

  private Metadata.Place append(Body body, long dictionaryId) {
    byte[] header = body.header(dictionaryId);
    Metadata.Place place = new Metadata.Place(position, header.length, body.length());
    try {
      append(header);
      body.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    position += body.length();
    return place;
  }

  private void append(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }
}
