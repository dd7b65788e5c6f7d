package quire.io.parquet.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Slots;
import quire.io.internal.columnar.CellText;
import quire.io.internal.columnar.Declared;

/** Puts text and raw bytes into a chunk of a type that the user has declared. */
record DeclaredChunk(PrimitiveType type, Chunk chunk) implements Declared.Target {
  private static final int INT96_BYTES = 12;

  Declared declared(boolean notation) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    boolean textual =
        switch (type.getPrimitiveTypeName()) {
          case BINARY -> !(logical instanceof DecimalLogicalTypeAnnotation);
          case FIXED_LEN_BYTE_ARRAY -> logical == null;
          default -> false;
        };
    return new Declared(
        type.getName(),
        type.toString(),
        type.isRepetition(Type.Repetition.REQUIRED),
        textual,
        notation);
  }

  @Override
  public void missing(int i) {
    chunk.addNull();
  }

  @Override
  public void bytes(int i, byte[] bytes) {
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> chunk.addBits(CellText.bool(bytes) ? 1 : 0);
      case INT96 -> chunk.add(CellText.last(bytes, INT96_BYTES));
      case BINARY -> chunk.add(bytes);
      case FIXED_LEN_BYTE_ARRAY -> {
        boolean number = type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation;
        CellText.require(number || bytes.length == type.getTypeLength(), "it has another length");
        chunk.add(CellText.last(bytes, type.getTypeLength()));
      }
      default -> chunk.addBits(CellText.bits(bytes));
    }
  }

  @Override
  public void text(int i, String text) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      addDecimal(CellText.decimal(text, decimal.getPrecision(), decimal.getScale()));
      return;
    }
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> chunk.addBits(CellText.bool(text) ? 1 : 0);
      case FLOAT -> chunk.addBits(Float.floatToRawIntBits((float) CellText.real(text, true)));
      case DOUBLE -> chunk.addBits(Slots.bits(CellText.real(text, false)));
      case INT32, INT64 -> chunk.addBits(integer(text, logical));
      case INT96 -> chunk.add(int96(CellText.moment(text, 1_000_000_000, true)));
      default -> {
        CellText.require(
            LogicalTypeAnnotation.uuidType().equals(logical),
            "the type takes the binary notation only");
        bytes(i, HexFormat.of().parseHex(text.replace("-", "")));
      }
    }
  }

  private long integer(String text, @Nullable LogicalTypeAnnotation logical) {
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return CellText.integer(text, integer.getBitWidth(), integer.isSigned());
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return CellText.date(text);
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      return CellText.time(text, LeafChoice.perSecond(time.getUnit()));
    }
    if (logical instanceof TimestampLogicalTypeAnnotation moment) {
      return CellText.timestamp(
          text, LeafChoice.perSecond(moment.getUnit()), moment.isAdjustedToUTC());
    }
    return CellText.integer(
        text, type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? 32 : 64, true);
  }

  private void addDecimal(BigInteger unscaled) {
    byte[] least = unscaled.toByteArray();
    switch (type.getPrimitiveTypeName()) {
      case BINARY -> chunk.add(least);
      case FIXED_LEN_BYTE_ARRAY -> {
        byte[] padded = CellText.last(least, type.getTypeLength());
        Arrays.fill(padded, 0, padded.length - least.length, (byte) (least[0] >> 7));
        chunk.add(padded);
      }
      default -> chunk.addBits(unscaled.longValueExact());
    }
  }

  private static byte[] int96(Instant moment) {
    LocalDateTime utc = LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
    return ByteBuffer.allocate(INT96_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(utc.toLocalTime().toNanoOfDay())
        .putInt(Math.toIntExact(utc.toLocalDate().toEpochDay() + LeafChoice.JULIAN_1970))
        .array();
  }
}
