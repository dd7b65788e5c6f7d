package quire.io.hdf5.internal.pandas;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import quire.io.hdf5.internal.file.Unsupported;

/**
 * Reads a Python pickle as data. Nothing that it names is looked up or called: a class is an inert
 * {@link Name}, and an object a {@link Call}. Tuples, lists and sets all become lists.
 */
final class Pickle {
  /** Python's None. */
  static final Name NONE = new Name("None");

  private static final int BYTES_PER_OBJECT = 64;
  private static final int MOST_INTEGER_BYTES = 64;

  /** A class or a function, with its module. */
  record Name(String text) {}

  /** An object that Python would make by a call, and the state that it would then be given. */
  static final class Call {
    final String name;
    final List<Object> arguments;
    Object state = NONE;

    Call(Object callee, List<Object> arguments) {
      name = callee instanceof Name named ? named.text() : "an object";
      this.arguments = arguments;
    }
  }

  private final ByteBuffer in;
  private final List<Object> stack = new ArrayList<>();
  private final IntArrayList marks = new IntArrayList();
  private final List<Object> memo = new ArrayList<>();
  private long room = Runtime.getRuntime().maxMemory() / 2;

  private Pickle(ByteBuffer in) {
    this.in = in.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Reads one value. Malformed input is one of the JDK's unchecked exceptions. */
  static Object read(ByteBuffer in) {
    Pickle pickle = new Pickle(in);
    for (int code = pickle.u8(); code != '.'; code = pickle.u8()) {
      pickle.step(code);
    }
    return pickle.pop();
  }

  /** Returns a value that must be a list or a tuple. */
  static List<Object> list(Object value) {
    return as(Items.class, value).values;
  }

  static <T> T as(Class<T> kind, Object value) {
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException("a pickle has " + describe(value) + " out of place");
    }
    return kind.cast(value);
  }

  /** Returns the name of a value's Python type. */
  static String describe(Object value) {
    if (value instanceof Call call) {
      return call.name;
    }
    if (value instanceof Name name) {
      return name.text();
    }
    return value instanceof Items
        ? "list or tuple"
        : value instanceof Dict ? "dict" : value.getClass().getSimpleName();
  }

  /** A list. It compares by identity, since it may hold itself. */
  static final class Items {
    private final List<Object> values;

    Items(List<Object> values) {
      this.values = values;
    }
  }

  /** A dict, of which the entries with a text key are kept. */
  static final class Dict {
    private final Map<String, Object> entries = new HashMap<>();

    Object get(String key) {
      return entries.getOrDefault(key, NONE);
    }

    private Dict putAll(List<Object> pairs) {
      for (int i = 0; i < pairs.size(); i += 2) {
        if (pairs.get(i) instanceof String key) {
          entries.put(key, pairs.get(i + 1));
        }
      }
      return this;
    }
  }

  private void step(int code) {
    switch (code) {
      case 0x80 -> u8(); // PROTO
      case 0x95 -> in.getLong(); // FRAME
      case 0x98 -> top(); // READONLY_BUFFER
      case '(' -> marks.add(stack.size());
      case '0' -> pop();
      case '1' -> marked();
      case 'p' -> remember(Integer.parseInt(line()));
      case 'q' -> remember(u8());
      case 'r' -> remember(in.getInt());
      case 0x94 -> remember(memo.size()); // MEMOIZE
      case 'g' -> push(memo.get(Integer.parseInt(line())), 8);
      case 'h' -> push(memo.get(u8()), 8);
      case 'j' -> push(memo.get(in.getInt()), 8);
      case 'a', 'e', 0x90 -> { // APPEND, APPENDS, ADDITEMS
        List<Object> added = code == 'a' ? last(1) : marked();
        if (top() instanceof Items list) {
          list.values.addAll(added);
        }
      }
      case 's', 'u' -> { // SETITEM, SETITEMS
        List<Object> pairs = code == 's' ? last(2) : marked();
        if (top() instanceof Dict dict) {
          dict.putAll(pairs);
        }
      }
      case 'b' -> { // BUILD
        Object state = pop();
        as(Call.class, top()).state = state;
      }
      default -> push(value(code), BYTES_PER_OBJECT);
    }
  }

  private Object value(int code) {
    return switch (code) {
      case 'N' -> NONE;
      case '2' -> top();
      case 0x88, 0x89 -> code == 0x88;
      case 'I', 'L' -> {
        String digits = line().replace("L", "");
        yield digits.equals("00") || digits.equals("01")
            ? (Object) digits.equals("01")
            : (Object) Long.parseLong(digits);
      }
      case 'J' -> (long) in.getInt();
      case 'K' -> (long) u8();
      case 'M' -> (long) in.getChar();
      case 0x8A -> integer(u8());
      case 0x8B -> integer(in.getInt());
      case 'F' -> Double.parseDouble(line().replace("nan", "NaN").replace("inf", "Infinity"));
      case 'G' -> Double.longBitsToDouble(Long.reverseBytes(in.getLong()));
      case 'V' -> unescape(line());
      case 'S' -> {
        String quoted = line();
        yield utf8(
            unescape(quoted.substring(1, quoted.length() - 1))
                .getBytes(StandardCharsets.ISO_8859_1));
      }
      case 0x8C -> utf8(bytes(u8()));
      case 'X' -> utf8(bytes(in.getInt()));
      case 0x8D -> utf8(bytes(in.getLong()));
      case 'C', 'U' -> bytes(u8());
      case 'B', 'T' -> bytes(in.getInt());
      case 0x8E, 0x96 -> bytes(in.getLong());
      case ']', ')', 0x8F -> new Items(new ArrayList<>());
      case 'l', 't', 0x91 -> new Items(marked());
      case 0x85, 0x86, 0x87 -> new Items(last(code - 0x84));
      case '}' -> new Dict();
      case 'd' -> new Dict().putAll(marked());
      case 'c' -> new Name(line() + "." + line());
      case 0x93 -> {
        List<Object> parts = last(2);
        yield new Name(as(String.class, parts.get(0)) + "." + as(String.class, parts.get(1)));
      }
      case 'R', 0x81, 0x92 -> { // REDUCE, NEWOBJ, NEWOBJ_EX
        List<Object> parts = last(code == 0x92 ? 3 : 2);
        yield new Call(parts.get(0), list(parts.get(1)));
      }
      default -> throw Unsupported.feature("the pickle opcode 0x" + Integer.toHexString(code));
    };
  }

  private void push(Object value, int bytes) {
    spend(bytes);
    stack.add(value);
  }

  private void spend(long bytes) {
    room -= bytes;
    if (room < 0) {
      throw new Unsupported(
          "is a pickle that needs more than half of the heap; raise -Xmx, or save the frame with format=\"table\"");
    }
  }

  private void remember(int index) {
    spend(8);
    // Python 2 counts from 1.
    if (index == 1 && memo.isEmpty()) {
      memo.add(NONE);
    }
    if (index == memo.size()) {
      memo.add(top());
    } else {
      memo.set(index, top());
    }
  }

  private Object top() {
    return stack.get(stack.size() - 1);
  }

  private Object pop() {
    return stack.remove(stack.size() - 1);
  }

  private List<Object> marked() {
    return last(stack.size() - marks.popInt());
  }

  private List<Object> last(int count) {
    List<Object> end = stack.subList(stack.size() - count, stack.size());
    List<Object> copy = new ArrayList<>(end);
    end.clear();
    return copy;
  }

  private int u8() {
    return Byte.toUnsignedInt(in.get());
  }

  private byte[] bytes(long length) {
    Objects.checkIndex(length, in.remaining() + 1L);
    spend(length);
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return bytes;
  }

  private Object integer(int length) {
    if (length > MOST_INTEGER_BYTES) {
      throw Unsupported.feature("an integer of " + length + " bytes");
    }
    byte[] little = bytes(length);
    BigInteger value = BigInteger.ZERO;
    for (int i = length - 1; i >= 0; i--) {
      value =
          value.shiftLeft(8).or(BigInteger.valueOf(i == length - 1 ? little[i] : little[i] & 0xFF));
    }
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  private String line() {
    StringBuilder line = new StringBuilder();
    for (int next = u8(); next != '\n'; next = u8()) {
      line.append((char) next);
    }
    return line.toString();
  }

  private static String utf8(byte[] bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("a pickled string is not UTF-8", e);
    }
  }

  private static String unescape(String text) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      char next = text.charAt(i++);
      if (next != '\\') {
        plain.append(next);
        continue;
      }
      char kind = text.charAt(i++);
      int digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
      int control = "nrt".indexOf(kind);
      plain.appendCodePoint(
          digits > 0
              ? Integer.parseInt(text, i, i + digits, 16)
              : control >= 0 ? "\n\r\t".charAt(control) : kind);
      i += digits;
    }
    return plain.toString();
  }
}
