package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Functions;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.spark.internal.SparkTypes;
import quire.io.spark.internal.SparkValues;

/** One of Quire's own functions of a row, run on the executors where Spark's would differ. */
final class KernelFunction implements RowCall.Body {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final byte[] written;
  private transient @Nullable Running running;

  /** An operand as it was written: a literal, with its value, or not. */
  private record Operand(String name, DataType type, boolean literal, @Nullable Object value)
      implements Serializable {}

  private record Written(List<Operand> operands, List<?> options) implements Serializable {}

  /** Stands for a type while it travels. */
  private record TypeText(String text) implements Serializable {
    private Object readResolve() {
      return DataType.parse(text);
    }
  }

  private record Running(List<Input> inputs, Vector result, Scan scan) {}

  private KernelFunction(String name, byte[] written) {
    this.name = name;
    this.written = written;
  }

  /**
   * Returns the call of a function of the registry.
   *
   * @param operands has a value for each of the arguments' columns
   */
  static Value call(String name, Arguments arguments, List<Value> operands) {
    List<Operand> all = new ArrayList<>();
    List<Value> computed = new ArrayList<>();
    for (Named column : arguments.columns()) {
      if (column.vector() instanceof Constant constant) {
        all.add(new Operand(column.name(), column.type(), true, constant.value()));
      } else {
        computed.add(operands.get(all.size()));
        all.add(new Operand(column.name(), column.type(), false, null));
      }
    }
    KernelFunction function =
        new KernelFunction(name, pack(name, new Written(all, arguments.options())));
    Vector model = kernel(name, arguments);
    return new Value(
        model.type(),
        new RowCall(
            function, SparkTypes.of(model.type()), model.mayFail(), seq(Value.spark(computed))));
  }

  static Vector kernel(String name, Arguments arguments) {
    return ((ScalarFunction) Functions.get(name)).kernel().apply(arguments);
  }

  private static byte[] pack(String name, Written call) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            return part instanceof DataType type ? new TypeText(type.toString()) : part;
          }
        }) {
      out.writeObject(call);
    } catch (IOException e) {
      throw Translator.refusal("the function '" + name + "'");
    }
    return bytes.toByteArray();
  }

  private Running start() {
    Written call;
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(written))) {
      call = (Written) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new QuireException(
          "This executor's jars lack a part of the function '" + name + "'", e);
    }
    List<Input> inputs = new ArrayList<>();
    List<Named> columns = new ArrayList<>();
    for (Operand operand : call.operands) {
      if (operand.literal) {
        columns.add(Named.of(operand.name, new Constant(operand.type, operand.value)));
      } else {
        inputs.add(new Input(Field.of(operand.name, operand.type)));
        columns.add(Named.of(operand.name, inputs.get(inputs.size() - 1)));
      }
    }
    return new Running(inputs, kernel(name, new Arguments(columns, call.options)), new Scan());
  }

  @Override
  public synchronized @Nullable Object apply(InternalRow operands) {
    if (running == null) {
      running = start();
    }
    for (int i = 0; i < running.inputs.size(); i++) {
      running.inputs.get(i).row = operands;
      running.inputs.get(i).position = i;
    }
    return SparkValues.get(running.result.type(), running.scan.seek(0, 1).read(running.result), 0);
  }

  @Override
  public String toString() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KernelFunction that
        && name.equals(that.name)
        && Arrays.equals(written, that.written);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** A column of one row: the one that Spark has just given. */
  private static final class Input extends Vector {
    private final Field field;
    private final org.apache.spark.sql.types.DataType inSpark;
    InternalRow row = InternalRow.empty();
    int position;

    Input(Field field) {
      super(field.type());
      this.field = field;
      inSpark = SparkTypes.of(field.type());
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      return SparkValues.set(field, inSpark, row, position, out);
    }
  }
}
