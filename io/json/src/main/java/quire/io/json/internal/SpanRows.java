package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Caller;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;

/**
 * The rows of one span, read by one thread. Each value is stored in the type that fits the values
 * so far. Once a later one needs another, the span is spoiled, and only takes notes from then on.
 */
final class SpanRows implements Rows.Cells {
  static final int MOST_COLUMNS = 100_000;
  private static final int MOST_PENDING = 1 << 21;
  private static final int LEAST_PENDING = 1 << 14;

  final Document.Span span;
  final Member root;
  int rows;
  boolean spoiled;
  private final Document document;
  private final Object lock;
  private final Store store;
  private final boolean settled;
  private final boolean binary;
  private final Spelled spelled = new Spelled();
  private final List<Filling> fillings = new ArrayList<>();
  private final long mostPending =
      Math.max(LEAST_PENDING, Math.min(MOST_PENDING, Caller.budget() / 64 / Caller.threads()));
  private long pending;

  /**
   * Creates a span.
   *
   * @param known what other spans have shown, which is also the lock for that
   * @param settled whether the known types are final, so that a misfit is an error
   */
  SpanRows(Document document, Document.Span span, Member known, Store store, boolean settled) {
    this.document = document;
    this.span = span;
    this.store = store;
    this.settled = settled;
    binary = document.syntax() == Syntax.CBOR;
    root = known.blank();
    lock = known;
  }

  SpanRows read(Rows layout) {
    layout.columns().forEach(name -> member(root, name));
    rows = document.pass(span, in -> layout.visit(in, this));
    flush();
    return this;
  }

  @Override
  public void take(String key, JsonParser in, int row) throws IOException {
    field(root, find(root, null, key, in), in, row);
  }

  @Override
  public void takeAll(JsonParser in, int row) throws IOException {
    fields(root, in, row);
  }

  /**
   * Keys mostly come in the order that they last did, and are then just compared with the bytes.
   */
  private void fields(Member struct, JsonParser in, int place) throws IOException {
    Member before = null;
    while (struct.form == Member.Form.STRUCT) {
      Member member = before == null ? struct.first : before.next;
      SerializedString expected = member == null || binary ? null : member.spelling;
      boolean matches = expected != null && in.nextFieldName(expected);
      if (!matches
          && (expected == null ? in.nextToken() : in.currentToken()) == JsonToken.END_OBJECT) {
        return;
      }
      before = matches && member != null ? member : find(struct, before, in.currentName(), in);
      in.nextToken();
      field(struct, before, in, place);
      if (!matches && struct.hasBecomeCrowded()) {
        reconsider(struct);
      }
    }
    entries(struct, in);
  }

  private void field(Member struct, Member member, JsonParser in, int place) throws IOException {
    if (member.lastPlace >= place) {
      refuseTwice(struct, member, in);
    }
    member.lastPlace = place;
    value(member, in, place);
  }

  private Member find(Member struct, @Nullable Member before, String key, JsonParser in)
      throws JsonParseException {
    Member member = member(struct, key);
    if (struct.members.size() > MOST_COLUMNS) {
      throw JsonReader.fault(in, "the rows have more than " + MOST_COLUMNS + " different keys");
    }
    if (before == null) {
      struct.first = member;
    } else {
      before.next = member;
    }
    return member;
  }

  private Member member(Member struct, String key) {
    Member member = struct.members.get(key);
    if (member != null) {
      return member;
    }
    synchronized (lock) {
      return struct.member(key);
    }
  }

  private void refuseTwice(Member struct, Member member, JsonParser in) throws JsonParseException {
    JsonParseException fault =
        JsonReader.fault(in, "the key '" + member.name() + "' occurs twice in one object");
    if (struct.isRow()) {
      throw fault;
    }
    struct.twice = struct.twice == null ? document.failure(span, fault, in) : struct.twice;
    spoiled = true;
  }

  /** Takes the value that a parser is at, and moves to its end. */
  private void value(Member member, JsonParser in, int place) throws IOException {
    JsonToken token = in.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return;
    }
    if (token == JsonToken.VALUE_STRING) {
      spelled.set(in);
    }
    if (member.kinds.note(in, token, spelled)) {
      reconsider(member);
    }
    if (member.form == Member.Form.STRUCT) {
      struct(member, in, place);
    } else if (member.form != Member.Form.SCALAR) {
      list(member, in, place);
    } else if (spoiled) {
      in.skipChildren();
    } else {
      scalar(member, in, token, place);
    }
  }

  private void reconsider(Member member) {
    boolean begun = member.isBegun();
    synchronized (lock) {
      spoiled |= member.reconsider() && begun;
    }
  }

  private void struct(Member struct, JsonParser in, int place) throws IOException {
    Filling presence = filling(struct);
    if (struct.isNested() && !spoiled) {
      at(presence, place).add(1);
    }
    fields(struct, in, place);
  }

  /** Takes the rest of an object whose keys are data. */
  private void entries(Member map, JsonParser in) throws IOException {
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      in.nextToken();
      if (map.form == Member.Form.MAP) {
        entry(map, key, in);
      } else {
        in.skipChildren();
      }
    }
  }

  private void list(Member list, JsonParser in, int place) throws IOException {
    int first = list.elements;
    if (list.form == Member.Form.MAP) {
      entries(list, in);
    } else {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        value(element(list), in, nextElement(list));
      }
    }
    if (!spoiled) {
      at(filling(list), place).add((long) list.elements - first);
    }
  }

  private void entry(Member map, String key, JsonParser in) throws IOException {
    Member entry = element(map);
    int place = nextElement(map);
    if (!spoiled) {
      Member keys = member(entry, "key");
      spelled.set(key);
      addSpelled(keys, filling(keys), at(filling(keys), place), in);
    }
    value(member(entry, "value"), in, place);
  }

  private Member element(Member list) {
    Member element = list.element;
    if (element != null) {
      return element;
    }
    synchronized (lock) {
      return list.element();
    }
  }

  private static int nextElement(Member list) {
    list.elements = Layout.checkRows(list.elements + 1L);
    return list.elements - 1;
  }

  private void scalar(Member member, JsonParser in, JsonToken token, int place) throws IOException {
    Filling filling = filling(member);
    ColumnBuilder column = at(filling, place);
    TypeKind kind = TypeKind.of(member.stored);
    boolean whole =
        token == JsonToken.VALUE_NUMBER_INT
            && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    if (whole && kind == TypeKind.LONG) {
      column.add(in.getLongValue());
    } else if (kind == TypeKind.DOUBLE && token == JsonToken.VALUE_NUMBER_FLOAT) {
      column.add(Slots.bits(in.getDoubleValue()));
    } else if (kind == TypeKind.DOUBLE && whole && in.getLongValue() != 0) {
      // A zero may have a sign.
      column.add(Slots.bits((double) in.getLongValue()));
    } else if (kind == TypeKind.BOOL && token.isBoolean()) {
      column.add(token == JsonToken.VALUE_TRUE ? 1 : 0);
    } else {
      if (token != JsonToken.VALUE_STRING) {
        spelled.set(in);
      }
      addSpelled(member, filling, column, in);
    }
  }

  private void addSpelled(Member member, Filling filling, ColumnBuilder column, JsonParser in)
      throws JsonParseException {
    pending += spelled.length() / Long.BYTES;
    if (spelled.addTo(column, filling.reading)) {
      return;
    }
    if (settled) {
      throw JsonReader.fault(
          in,
          "column '%s' is %s and cannot hold %s"
              .formatted(member.name(), member.stored, Spans.show(spelled.toString())));
    }
    spoiled = true;
  }

  private Filling filling(Member member) {
    Filling filling = member.filling;
    if (filling == null) {
      filling = new Filling(member.stored, store);
      member.filling = filling;
      fillings.add(filling);
    }
    return filling;
  }

  private ColumnBuilder at(Filling filling, int place) {
    pending += filling.cost(place);
    if (pending > mostPending) {
      flush();
    }
    return filling.at(place);
  }

  private void flush() {
    pending = 0;
    if (!spoiled) {
      fillings.forEach(Filling::flush);
    }
  }
}
