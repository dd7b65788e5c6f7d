package quire.io.hdf5.internal.file;

/** Something that HDF5 allows and Quire does not read. Whoever catches it knows where it is. */
public final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception from words that can follow the name of an object. */
  public Unsupported(String predicate) {
    super(predicate);
  }

  /** Returns the exception for an object that uses some feature. */
  public static Unsupported feature(String feature) {
    return new Unsupported("uses " + feature + ", which Quire does not support");
  }
}
