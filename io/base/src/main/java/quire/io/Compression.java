package quire.io;

/** A compression codec. A format refuses, by name, those that it cannot write. */
public enum Compression {
  NONE,
  SNAPPY,
  /** Deflate, which ORC calls ZLIB. */
  GZIP,
  ZSTD,
  LZ4
}
