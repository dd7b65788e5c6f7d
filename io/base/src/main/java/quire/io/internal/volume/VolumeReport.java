package quire.io.internal.volume;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Table;

/** Describes the layout and statistics of a volume for people, from its indexes alone. */
final class VolumeReport {
  private VolumeReport() {}

  static String of(VolumeReader volume) {
    Root root = volume.root;
    Table table = volume.table();
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("column", "type", "bytes", "nulls", "min", "max", "blocks"));
    addColumns(volume, lines);
    return String.join(
        "\n",
        "format   volume, version " + Root.VERSION,
        "bytes    " + volume.source.region().size(),
        "rows     " + root.rows(),
        "columns  " + table.schema().size(),
        "blocks   " + root.blocks() + " of up to " + root.blockRows() + " rows",
        "digest   "
            + table.storedDigest().orElse("not stored")
            + volume
                .tree()
                .map(
                    tree ->
                        "\nr-tree   "
                            + String.join(", ", tree.names(root.schema()))
                                .replaceAll("\\p{Cc}", " "))
                .orElse(""),
        "",
        align(lines));
  }

  private static void addColumns(VolumeReader volume, List<List<String>> lines) {
    List<Table> pieces = volume.pieces();
    for (int i = 0; i < volume.root.schema().size(); i++) {
      int position = i;
      lines.add(
          describe(
              volume.root.schema().get(i),
              volume.root.places().get(i),
              pieces.stream()
                  .map(piece -> ((VolumeColumn) piece.vector(position)).blocks())
                  .toList()));
    }
    NestedColumns.read(volume)
        .ifPresent(
            nested ->
                nested.children().forEach(child -> addColumns(child.elements().get(), lines)));
  }

  private static List<String> describe(Field field, Root.Place place, List<ColumnBlocks> pieces) {
    long bytes = place.index().length() + place.dictionary().length();
    long nulls = 0;
    Map<String, Integer> kinds = new LinkedHashMap<>();
    for (Entry entry : pieces.stream().flatMap(ColumnBlocks::entries).toList()) {
      bytes += entry.run().length() + (long) Bloom.BUCKET_BYTES * entry.buckets();
      nulls += entry.shape().nulls();
      String kind = entry.shape().encoding().name().toLowerCase(Locale.ROOT).replace('_', '-');
      if (Slots.isText(field.type()) && entry.zone().values()) {
        kind += entry.plain() ? " offsets" : " codes";
      }
      kinds.merge(kind + (entry.buckets() > 0 ? " with bloom filter" : ""), 1, Integer::sum);
    }
    List<String> notes = new ArrayList<>();
    kinds.forEach((kind, count) -> notes.add(count + " " + kind));
    if (place.entries() > 0) {
      notes.add("dictionary of " + place.entries());
    }
    Zone all = pieces.stream().map(ColumnBlocks::summary).reduce(Zone::union).orElseThrow();
    return List.of(
        field.name(),
        field.type().toString(),
        Long.toString(bytes),
        Long.toString(nulls),
        all.values() ? bound(field.type(), all.min(), all.lower()) : "",
        all.values() ? bound(field.type(), all.max(), all.upper()) : "",
        String.join(", ", notes));
  }

  private static String bound(DataType type, long key, byte @Nullable [] text) {
    Batch one = new Batch().reset(1);
    if (!Slots.isText(type)) {
      one.values[0] =
          type.isFloating()
              ? Slots.fromOrderKey(key)
              : Math.max(Slots.min(type), Math.min(Slots.max(type), key));
    } else if (text != null && RunCheck.fits(type, text.length)) {
      one.setText(0, text);
    } else {
      return "";
    }
    return Texts.of(Values.get(type, one, 0));
  }

  private static String align(List<List<String>> lines) {
    int[] widths = new int[lines.get(0).size()];
    for (List<String> line : lines) {
      Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length()));
    }
    StringJoiner all = new StringJoiner("\n");
    for (List<String> line : lines) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        text.append(line.get(i)).append(" ".repeat(widths[i] + 2 - line.get(i).length()));
      }
      all.add(text.toString().stripTrailing().replaceAll("\\p{Cc}", " "));
    }
    return all.toString();
  }
}
