package quire.sql.internal.jdbc;

import static java.lang.invoke.MethodType.methodType;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the class file that completes a {@link Partial}, as chapter 4 of the JVM's specification
 * has it.
 */
final class Subclass {
  private static final int JAVA_17 = 61;
  private static final int UTF8 = 1;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int METHOD = 10;
  private static final int NAME_AND_TYPE = 12;
  private static final int LDC_W = 0x13;
  private static final int ALOAD = 0x19;
  private static final int IRETURN = 0xac;
  private static final int RETURN = 0xb1;
  private static final int INVOKEVIRTUAL = 0xb6;
  private static final int INVOKESPECIAL = 0xb7;
  private static final int ATHROW = 0xbf;

  private final ByteArrayOutputStream pool = new ByteArrayOutputStream();
  private final ByteArrayOutputStream methods = new ByteArrayOutputStream();
  private int constants = 1;

  private Subclass() {}

  static byte[] of(Class<?> partial) throws IOException {
    return new Subclass().write(partial);
  }

  private byte[] write(Class<?> partial) throws IOException {
    String name = partial.getName().replace('.', '/');
    int self = constant(CLASS, utf8(name + "$Complete"));
    int parent = constant(CLASS, utf8(name));
    constructor(parent, partial.getDeclaredConstructors()[0].getParameterTypes());
    int answer = reference(parent, "answer", methodType(int.class, String.class));
    int refusal = reference(parent, "refusal", methodType(SQLException.class, String.class));
    List<Method> missing =
        Stream.of(partial.getMethods())
            .filter(one -> Modifier.isAbstract(one.getModifiers()))
            .toList();
    for (Method method : missing) {
      boolean answered =
          method.getReturnType() == int.class || method.getReturnType() == boolean.class;
      ByteBuffer code = ByteBuffer.allocate(9).put((byte) ALOAD).put((byte) 0);
      code.put((byte) LDC_W).putShort((short) constant(STRING, utf8(method.getName())));
      code.put((byte) INVOKEVIRTUAL).putShort((short) (answered ? answer : refusal));
      code.put((byte) (answered ? IRETURN : ATHROW));
      method(
          method.getName(), methodType(method.getReturnType(), method.getParameterTypes()), code);
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    shorts(file, 0xCAFE, 0xBABE, 0, JAVA_17, constants);
    pool.writeTo(file);
    shorts(file, Modifier.PUBLIC | Modifier.FINAL, self, parent, 0, 0, 1 + missing.size());
    methods.writeTo(file);
    shorts(file, 0);
    return file.toByteArray();
  }

  private void constructor(int parent, Class<?>[] parameters) throws IOException {
    MethodType type = methodType(void.class, parameters);
    ByteBuffer code = ByteBuffer.allocate(2 * parameters.length + 6);
    for (int local = 0; local <= parameters.length; local++) {
      code.put((byte) ALOAD).put((byte) local);
    }
    code.put((byte) INVOKESPECIAL).putShort((short) reference(parent, "<init>", type));
    method("<init>", type, code.put((byte) RETURN));
  }

  private void method(String name, MethodType type, ByteBuffer code) throws IOException {
    int slots = 2 + 2 * type.parameterCount();
    byte[] bytes = new byte[code.position()];
    code.get(0, bytes);
    shorts(methods, Modifier.PUBLIC, utf8(name), utf8(type.toMethodDescriptorString()), 1);
    shorts(methods, utf8("Code"), 0, 12 + bytes.length, slots, slots, 0, bytes.length);
    methods.write(bytes);
    shorts(methods, 0, 0);
  }

  private int reference(int owner, String name, MethodType type) throws IOException {
    return constant(
        METHOD, owner, constant(NAME_AND_TYPE, utf8(name), utf8(type.toMethodDescriptorString())));
  }

  private int utf8(String text) throws IOException {
    pool.write(UTF8);
    new DataOutputStream(pool).writeUTF(text);
    return constants++;
  }

  private int constant(int tag, int... parts) {
    pool.write(tag);
    shorts(pool, parts);
    return constants++;
  }

  private static void shorts(ByteArrayOutputStream out, int... values) {
    for (int value : values) {
      out.write(value >> 8);
      out.write(value);
    }
  }
}
