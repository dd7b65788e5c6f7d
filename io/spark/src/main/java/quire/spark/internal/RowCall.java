package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A Java function of some values, as one of Spark's expressions. */
@SuppressWarnings("serial") // Scala's collections are serializable, but do not all say so.
public final class RowCall extends Expression implements Serializable {
  /** Works on values as Spark holds them. Equal functions are computed once. */
  public interface Body extends Serializable {
    @Nullable Object apply(InternalRow operands);
  }

  private final Body body;
  private final DataType type;
  private final boolean mayFail;
  private final Seq<Expression> children;

  /** Spark copies an expression through its one public constructor. */
  public RowCall(Body body, DataType type, boolean mayFail, Seq<Expression> children) {
    this.body = body;
    this.type = type;
    this.mayFail = mayFail;
    this.children = children;
  }

  @Override
  public Seq<Expression> children() {
    return children;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> others) {
    return new RowCall(body, type, mayFail, others);
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  /** Keeps Spark from moving a condition to where it would see more rows. */
  @Override
  public boolean throwable() {
    return mayFail || super.throwable();
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    Object[] operands = new Object[children.size()];
    Arrays.setAll(operands, i -> children.apply(i).eval(row));
    return body.apply(new GenericInternalRow(operands));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String operands = context.freshName("operands");
    String boxed = context.freshName("boxed");
    Block code = block("Object[] %s = new Object[%s];", operands, children.size());
    for (int i = 0; i < children.size(); i++) {
      ExprCode child = children.apply(i).genCode(context);
      code =
          code.$plus(child.code())
              .$plus(block("if (!(%s)) %s[%s] = %s;", child.isNull(), operands, i, child.value()));
    }
    String function = context.addReferenceObj("body", body, Body.class.getCanonicalName());
    return new ExprCode(
        code.$plus(
                block(
                    "Object %s = %s.apply(new %s(%s));",
                    boxed, function, GenericInternalRow.class.getName(), operands))
            .$plus(block("boolean %s = %s == null;", result.isNull(), boxed))
            .$plus(
                block(
                    "%s %s = %s;",
                    CodeGenerator.javaType(type),
                    result.value(),
                    CodeGenerator.defaultValue(type, false)))
            .$plus(
                block(
                    "if (%s != null) %s = (%s) %1$s;",
                    boxed, result.value(), CodeGenerator.boxedType(type))),
        result.isNull(),
        result.value());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static Block block(String pattern, Object... parts) {
    return new CodeBlock(seq(List.of(pattern.formatted(parts))), seq(List.of()));
  }

  @Override
  public String prettyName() {
    return "quire_" + body;
  }

  @Override
  public String toString() {
    return prettyName() + children.mkString("(", ", ", ")");
  }

  @Override
  public int productArity() {
    return 4;
  }

  @Override
  public Object productElement(int position) {
    return List.of(body, type, mayFail, children).get(position);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof RowCall;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowCall that && productIterator().sameElements(that.productIterator());
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }
}
