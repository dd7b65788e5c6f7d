package quire.io.parquet.internal;

import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Meaning;
import quire.io.internal.columnar.Periods;
import quire.io.json.internal.JsonTree;
import quire.io.json.internal.PandasNotes;

/**
 * What Arrow, pandas and Spark say in a footer about values that Parquet has no type for. Notes
 * that cannot be parsed, or do not match the columns, say nothing.
 */
final class Notes {
  private static final String SPARK = "org.apache.spark.";
  private static final int MOST_DEPTH = 200;

  /** What is said of one column. */
  sealed interface Note {}

  /** Plain 64-bit integers stand for something else. */
  record Counted(Meaning meaning) implements Note {}

  /** The column is a moment with or without a zone, a duration or a wide integer. */
  enum Kind implements Note {
    LOCAL,
    INSTANT,
    DURATION,
    INT128,
    UINT128
  }

  private final Map<String, String> pairs;
  private final PandasNotes pandas;
  private final Map<Type, Note> notes = new IdentityHashMap<>();
  private final @Nullable JulianCalendar calendar;
  private final @Nullable JulianCalendar int96Calendar;

  Notes(Footer footer) {
    pairs = footer.pairs();
    pandas = new PandasNotes(pairs.get(PandasNotes.KEY));
    calendar = legacy("legacyDateTime", "[012]\\..*");
    int96Calendar = legacy("legacyINT96", "([012]|3\\.0)\\..*");
    for (Type column : footer.schema().getFields()) {
      switch (pandas.type(column.getName())) {
        case "datetime" -> notes.put(column, Kind.LOCAL);
        case "timedelta", "timedelta64" -> notes.put(column, Kind.DURATION);
        default -> {}
      }
    }
    List<PrimitiveType> leaves = footer.leaves();
    for (List<@Nullable Note> said : List.of(ofSpark(), ofArrow())) {
      for (int i = 0; i < leaves.size() && said.size() == leaves.size(); i++) {
        if (said.get(i) != null) {
          notes.put(leaves.get(i), said.get(i));
        }
      }
    }
    // Only the old annotation of a timestamp has no way to say that there is no zone.
    List<SchemaElement> stored =
        footer.stored().getSchema().stream().filter(SchemaElement::isSetType).toList();
    for (int i = 0; i < leaves.size() && stored.size() == leaves.size(); i++) {
      if (stored.get(i).isSetLogicalType()) {
        notes.remove(leaves.get(i), Kind.LOCAL);
      }
    }
  }

  @Nullable Note of(PrimitiveType column) {
    return notes.get(column);
  }

  PandasNotes pandas() {
    return pandas;
  }

  /** Returns the calendar of dates and 64-bit instants, if it is not the usual one. */
  @Nullable JulianCalendar calendar() {
    return calendar;
  }

  @Nullable JulianCalendar int96Calendar() {
    return int96Calendar;
  }

  /** Old versions know only the legacy calendar, and later ones set a key where they use it. */
  private @Nullable JulianCalendar legacy(String key, String oldVersions) {
    if (!pairs.containsKey(SPARK + key)
        && !pairs.getOrDefault(SPARK + "version", "").matches(oldVersions)) {
      return null;
    }
    String zone = pairs.getOrDefault(SPARK + "timeZone", "UTC");
    try {
      return new JulianCalendar(ZoneId.of(zone, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      return new JulianCalendar(TimeZone.getTimeZone(zone).toZoneId());
    }
  }

  private List<@Nullable Note> ofSpark() {
    List<@Nullable Note> leaves = new ArrayList<>();
    addSpark(JsonTree.parse(pairs.get(SPARK + "sql.parquet.row.metadata")), leaves);
    return leaves;
  }

  private static void addSpark(JsonTree type, List<@Nullable Note> leaves) {
    if (type.isScalar()) {
      leaves.add(counted(Meaning.ofSpark(type.text())));
    } else if (type.get("type").isScalar()) {
      type.get("fields").elements().forEach(field -> addSpark(field.get("type"), leaves));
      for (String part : List.of("elementType", "keyType", "valueType", "sqlType")) {
        addSpark(type.get(part), leaves);
      }
    }
  }

  private List<@Nullable Note> ofArrow() {
    List<@Nullable Note> leaves = new ArrayList<>();
    String encoded = pairs.get("ARROW:schema");
    if (encoded == null) {
      return leaves;
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(encoded));
      // The message follows its length, which since Arrow 0.15 follows a mark.
      bytes.position(bytes.getInt(0) == -1 ? Long.BYTES : Integer.BYTES);
      Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
      for (int i = 0; i < schema.fieldsLength(); i++) {
        addArrow(schema.fields(i), 0, leaves);
      }
    } catch (RuntimeException e) {
      leaves.clear();
    }
    return leaves;
  }

  private void addArrow(Field field, int depth, List<@Nullable Note> leaves) {
    // Shared children could describe far more leaves than the message has bytes.
    Damage.check(
        depth <= MOST_DEPTH && leaves.size() <= field.getByteBuffer().limit(), "it is too nested");
    for (int i = 0; i < field.childrenLength(); i++) {
      addArrow(field.children(i), depth + 1, leaves);
    }
    if (field.childrenLength() == 0) {
      leaves.add(note(field));
    }
  }

  private static @Nullable Note note(Field field) {
    switch (field.typeType()) {
      case org.apache.arrow.flatbuf.Type.Duration -> {
        return counted(Meaning.duration(3 * ((Duration) field.type(new Duration())).unit()));
      }
      case org.apache.arrow.flatbuf.Type.Timestamp -> {
        String zone = ((Timestamp) field.type(new Timestamp())).timezone();
        return zone == null || zone.isEmpty() ? Kind.LOCAL : Kind.INSTANT;
      }
      case org.apache.arrow.flatbuf.Type.Int -> {
        Int integer = (Int) field.type(new Int());
        if (integer.bitWidth() == 128) {
          return integer.isSigned() ? Kind.INT128 : Kind.UINT128;
        }
        Map<String, String> metadata = new HashMap<>();
        for (int i = 0; i < field.customMetadataLength(); i++) {
          metadata.put(field.customMetadata(i).key(), field.customMetadata(i).value());
        }
        return counted(Periods.of(metadata));
      }
      default -> {
        return null;
      }
    }
  }

  private static @Nullable Note counted(@Nullable Meaning meaning) {
    return meaning == null ? null : new Counted(meaning);
  }
}
