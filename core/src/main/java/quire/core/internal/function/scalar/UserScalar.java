package quire.core.internal.function.scalar;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Blame;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** A function that a user has registered. It is never called with a null. */
public final class UserScalar {
  /** The user's code. */
  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Object[] arguments) throws Exception;
  }

  private UserScalar() {}

  public static ScalarFunction of(Signature signature, Body body) {
    return new ScalarFunction(
        signature.key(), a -> vector(signature, signature.operands(a), body), true, true);
  }

  private static Vector vector(Signature signature, List<Named> operands, Body body) {
    Field result = signature.field();
    Vector[] inputs = operands.stream().map(Named::vector).toArray(Vector[]::new);
    return new Vector(result.type(), inputs) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch[] in = new Batch[inputs.length];
        for (int k = 0; k < in.length; k++) {
          in[k] = scan.read(inputs[k]);
          out.addNulls(in[k]);
        }
        for (int i = 0; i < out.size; i++) {
          try {
            if (!out.isNull(i)) {
              Values.set(result, out, i, body.apply(signature.values(in, i)));
            }
          } catch (Exception e) {
            throw signature.failure(Blame.place(scan.row(i), operands, signature.values(in, i)), e);
          }
        }
        return out;
      }

      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }
}
