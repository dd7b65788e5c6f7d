package quire.io.db.internal;

import java.nio.charset.StandardCharsets;
import java.time.YearMonth;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Reading;

/**
 * What names a partition. Keys sort as their values do, with null last.
 *
 * @param slot the value's slot, or its order key if it is floating
 * @param text the bytes of a text value, one to a character
 */
public record Key(boolean isNull, long slot, String text) implements Comparable<Key> {
  public static final Key NULL = new Key(true, 0, "");

  public static Key of(long slot) {
    return new Key(false, slot, "");
  }

  /** Returns the key of one value of a batch. */
  public static Key of(DataType type, Batch batch, int i) {
    if (batch.isNull(i)) {
      return NULL;
    }
    if (Slots.isText(type)) {
      return new Key(
          false, 0, new String(batch.dictionary.copy(batch.code(i)), StandardCharsets.ISO_8859_1));
    }
    return of(type.isFloating() ? Slots.orderKey(batch.values[i]) : batch.values[i]);
  }

  /** Returns the key of a value of the type, or of its text. */
  public static Key of(DataType type, @Nullable Object value) {
    Batch one = new Batch().reset(1);
    Object typed = value instanceof YearMonth month ? month.atDay(1) : value;
    if (Values.trySet(type, one, 0, typed instanceof String text ? parse(type, text) : typed)) {
      return of(type, one, 0);
    }
    throw new QuireException(
        "'" + Texts.of(value) + "' cannot name a partition, which is a " + type + " here");
  }

  private static @Nullable Object parse(DataType type, String given) {
    String text = given.strip();
    if (text.equals("null") && !type.equals(DataType.STRING)) {
      return null;
    }
    if (type.equals(DataType.DATE)) {
      text = text.replaceAll("[./]", "-") + (text.matches("\\d{4}.\\d\\d") ? "-01" : "");
    }
    // Text that spells no value stays text, which the type then refuses.
    return type.equals(DataType.STRING)
        ? given
        : Objects.requireNonNullElse(Reading.of(type).value(text), text);
  }

  public byte[] bytes() {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Returns the value as users see it. */
  public @Nullable Object value(DataType type) {
    Batch one = new Batch().reset(1);
    if (isNull) {
      return null;
    } else if (Slots.isText(type)) {
      one.setText(0, bytes());
    } else {
      one.values[0] = type.isFloating() ? Slots.fromOrderKey(slot) : slot;
    }
    return Values.get(type, one, 0);
  }

  @Override
  public int compareTo(Key other) {
    if (isNull != other.isNull) {
      return isNull ? 1 : -1;
    }
    return slot != other.slot ? Long.compare(slot, other.slot) : text.compareTo(other.text);
  }
}
