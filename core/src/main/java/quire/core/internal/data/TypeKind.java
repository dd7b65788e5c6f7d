package quire.core.internal.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import quire.core.DataType;

/**
 * The kind of any type: the constants of {@link DataType.Kind} in their order, and then the nested
 * ones. That enum cannot grow, since programs switch over it.
 */
public enum TypeKind {
  BOOL(Boolean.class),
  BYTE(Byte.class),
  SHORT(Short.class),
  INT(Integer.class),
  LONG(Long.class),
  FLOAT(Float.class),
  DOUBLE(Double.class),
  DECIMAL(BigDecimal.class),
  STRING(String.class),
  BINARY(byte[].class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  DATETIME(LocalDateTime.class),
  INSTANT(Instant.class),
  LIST(List.class),
  STRUCT(Map.class);

  private static final TypeKind[] ALL = values();

  private final Class<?> javaClass;

  TypeKind(Class<?> javaClass) {
    this.javaClass = javaClass;
  }

  public static TypeKind of(DataType type) {
    if (type.isNested()) {
      return type.isList() ? LIST : STRUCT;
    }
    return ALL[type.kind().ordinal()];
  }

  public Class<?> javaClass() {
    return javaClass;
  }
}
