package quire.core.internal.function.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.Clues.Example;
import quire.core.internal.function.text.Clues.Sign;

/**
 * Finds the first of some readings that fits every value of a column. Threads {@link #read} parts
 * of the column in any order, each with the first reading that no value has refuted yet. Parts read
 * with a reading that was refuted later must be read again, until none is {@link #isStale}.
 */
public final class Inference {
  /** What {@link #read} returns for cells that are null in every reading. */
  public static final int ANY = -1;

  private final String name;
  private final boolean given;
  private final boolean hasBothMarks;
  private final NullWords nulls;
  private final LongFunction<String> where;
  private final AtomicInteger current = new AtomicInteger();
  private final Map<Ambiguity.Verdict, Example> examples = new EnumMap<>(Ambiguity.Verdict.class);
  private final Clues clues = new Clues();
  private volatile List<Reading> readings;
  private volatile boolean hasValue;
  private boolean markTaken;
  private boolean restarted;

  /**
   * Starts on a column.
   *
   * @param where names a place for messages, as in {@code line 3 of x.csv}
   */
  public Inference(
      String name, List<Reading> readings, NullWords nulls, LongFunction<String> where) {
    this.name = name;
    this.readings = readings;
    this.nulls = nulls;
    this.where = where;
    given = readings.get(readings.size() - 1) != Reading.TEXT;
    int marks = 0;
    for (int i = 0; i < readings.size() && marks != 3; i++) {
      char mark = readings.get(i).mark();
      marks |= mark == '.' ? 1 : mark == ',' ? 2 : 0;
    }
    hasBothMarks = marks == 3;
  }

  /** Returns these readings with text held as codes for as long as a dictionary has room. */
  public static List<Reading> coded(List<Reading> readings, Codes codes) {
    List<Reading> all = new ArrayList<>(readings);
    int text = all.lastIndexOf(Reading.TEXT);
    if (text >= 0) {
      all.add(text, codes);
    }
    return all;
  }

  /**
   * Fills a batch from cells, and returns the number of the reading that it used.
   *
   * @param places gives the place of each cell; places ascend through the column
   * @throws QuireException if no reading fits a value
   */
  public int read(Spans spans, IntToLongFunction places, Batch out) {
    if (spans.isAllNull()) {
      Arrays.fill(out.reset(spans.count).mask(), 0, spans.count, true);
      return ANY;
    }
    for (int index = current.get(); ; index = current.accumulateAndGet(index + 1, Math::max)) {
      Reading reading = readings.get(index);
      int stop = reading.read(spans, nulls, out);
      if (stop == spans.count && reading instanceof Amounts) {
        stop = clues.seeUnits(spans, out);
      }
      if (stop == spans.count) {
        for (int i = 0; i < out.size && !hasValue; i++) {
          if (!out.isNull(i)) {
            hasValue = true;
          }
        }
        if (reading instanceof Ambiguity doubt) {
          keepExamples(doubt, spans, places);
        } else if (hasBothMarks && reading.mark() != 0) {
          clues.seeMarks(reading.mark(), spans, places, out);
        } else if (reading instanceof LooseDates) {
          clues.seeDates(spans, places, out);
        }
        return index;
      }
      boolean hopeless = isGiven() && !fits(spans, stop, out.reset(1));
      if (hopeless || index + 1 == readings.size()) {
        throw new QuireException(
            "Cannot read %s: %s%s"
                .formatted(
                    where.apply(places.applyAsLong(stop)),
                    misfit(spans, stop) + (hopeless ? "" : " as the others are spelled"),
                    advice(reading.type())));
      }
    }
  }

  /** Returns whether the type was given, so that a value may fail to fit. */
  public boolean isGiven() {
    return given;
  }

  /** Returns whether any of the readings fits a cell. Overwrites a batch of one slot. */
  public boolean fits(Spans spans, int i, Batch spare) {
    for (Reading reading : readings) {
      if (reading.read(spans.data, spans.get(i), nulls, spare.reset(1), 0)) {
        return true;
      }
    }
    return false;
  }

  /** Says that a cell is not of the given type. */
  public String misfit(Spans spans, int i) {
    return "%s in column '%s' is not a value of type %s"
        .formatted(spans.show(i), name, readings.get(0).type());
  }

  private static String advice(DataType type) {
    return ". Give the column another type, or set "
        + (type.isNumeric() ? "decimalMark or " : type.isTemporal() ? "dateFormat or " : "")
        + "nullWords";
  }

  /** Declares that every part was read once. A column with no values becomes text. */
  public void endFirstPass() {
    while (!hasValue && !isGiven() && !(reading() instanceof Codes) && reading() != Reading.TEXT) {
      current.incrementAndGet();
    }
  }

  /** Returns whether a part that was read with this reading must be read again. */
  public boolean isStale(int reading) {
    return reading != ANY && reading != current.get();
  }

  /** Returns one of the readings, by the number that {@link #read} gave. */
  public Reading reading(int number) {
    return number == ANY ? reading() : readings.get(number);
  }

  private Reading reading() {
    return readings.get(current.get());
  }

  /** Returns the decimal mark that this column's numbers prove, if they do. */
  Sign provenMark() {
    Sign sign = reading().mark() == '.' ? Sign.POINT : Sign.COMMA;
    return reading().mark() != 0 && clues.example(sign) != null ? sign : Sign.NONE;
  }

  /** Returns whether this column's values depend on a decimal mark that none of them proves. */
  boolean lacksMark() {
    return !markTaken && reading().mark() != 0 && provenMark() == Sign.NONE && loneMark() != null;
  }

  private @Nullable Example loneMark() {
    Example comma = clues.example(Sign.LONE_COMMA);
    return comma != null ? comma : clues.example(Sign.LONE_POINT);
  }

  /**
   * Takes the mark that the other columns prove, or the usual one, or throws if neither is safe.
   */
  void takeMark(boolean point, boolean comma) {
    String unit = clues.unit();
    boolean pointIsUsual =
        Amounts.impliesPoint(unit)
            || (clues.example(Sign.LONE_COMMA) == null
                ? !Amounts.isCurrency(unit)
                : given && reading().type().isInteger());
    if (point == comma && (point || !pointIsUsual)) {
      throw refusal(
          show(requireNonNull(loneMark()))
              + " can be read with a decimal point (commas group thousands) or with a decimal comma, and "
              + (point ? "other columns have both" : "no value settles it")
              + ". Set decimalMark to '.' or ','");
    }
    markTaken = true;
    char mark = comma ? ',' : '.';
    if (mark != reading().mark()) {
      List<Reading> more = new ArrayList<>(readings);
      readings.stream()
          .filter(reading -> reading.mark() == mark || reading == Reading.TEXT)
          .forEach(more::add);
      current.set(readings.size());
      readings = more;
      restarted = true;
    }
  }

  /** Returns whether the file's decimal mark has made every part stale. */
  public boolean hasRestarted() {
    return restarted;
  }

  /** Returns the reading of the column, once no part is stale, or throws if it is in doubt. */
  public synchronized Reading settle() {
    Reading found = reading();
    if (found instanceof Ambiguity doubt) {
      Map<Ambiguity.Verdict, String> shown = new EnumMap<>(Ambiguity.Verdict.class);
      examples.forEach((verdict, example) -> shown.put(verdict, show(example)));
      throw refusal(doubt.explain(shown));
    }
    Example date = clues.yearMayBeFirst();
    if (found instanceof LooseDates && date != null) {
      throw refusal(
          show(date)
              + " may have the year first or last. Set this column's dateFormat, such as yy-MM-dd or dd-MM-yy");
    }
    if (lacksMark()) {
      takeMark(false, false);
      if (found != reading()) {
        throw refusal(
            show(requireNonNull(loneMark()))
                + " is not a value of type "
                + found.type()
                + ". Set decimalMark");
      }
    }
    return found;
  }

  /** Returns the field of the settled column, with the currency sign or {@code %} as its unit. */
  public Field field() {
    Reading found = settle();
    Field field = Field.of(name, found.type());
    return found instanceof Amounts && !clues.unit().isEmpty()
        ? field.withMetadata("unit", clues.unit())
        : field;
  }

  private String show(Example example) {
    return example.text() + " on " + where.apply(example.place());
  }

  private QuireException refusal(String problem) {
    return new QuireException(
        "Cannot read column '" + name + "': " + problem + ", or give the column the type STRING");
  }

  private synchronized void keepExamples(Ambiguity doubt, Spans spans, IntToLongFunction places) {
    Batch two = new Batch().reset(2);
    for (int i = 0; i < spans.count; i++) {
      long cell = Spans.trim(spans.data, spans.get(i));
      Ambiguity.Verdict verdict = doubt.judge(spans.data, cell, two);
      Example known = examples.get(verdict);
      if (verdict != Ambiguity.Verdict.NEITHER
          && (known == null || known.place() > places.applyAsLong(i))) {
        examples.put(verdict, new Example(places.applyAsLong(i), spans.show(i)));
      }
    }
  }
}
