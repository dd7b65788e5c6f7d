package quire.io.internal.fixed;

import quire.core.DataType;

/** The types of a classic volume, by the names that its description gives them. */
enum ClassicType {
  BOOLEAN("IoBoolean", DataType.BOOL, 1),
  BYTE("IoByte", DataType.BYTE, 1),
  SHORT("IoShort", DataType.SHORT, 2),
  INT("IoInt", DataType.INT, 4),
  LONG("IoLong", DataType.LONG, 8),
  FLOAT("IoFloat", DataType.FLOAT, 4),
  DOUBLE("IoDouble", DataType.DOUBLE, 8),
  DATE("IoLocalDate", DataType.DATE, 8),
  INSTANT("IoInstant", DataType.INSTANT, 12),
  STRING("IoString", DataType.STRING, 0);

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // A DataType is immutable.
  final DataType type;

  /** The bytes in a value, or 0 if each column has its own width. */
  final int width;

  ClassicType(String label, DataType type, int width) {
    this.label = label;
    this.type = type;
    this.width = width;
  }
}
