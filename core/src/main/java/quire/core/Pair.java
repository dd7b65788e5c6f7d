package quire.core;

import org.jspecify.annotations.Nullable;

/** The plain {@link Join}. */
record Pair<A extends @Nullable Object, B extends @Nullable Object>(A a, B b)
    implements Join<A, B> {
  @Override
  public String toString() {
    return "(" + a + ", " + b + ")";
  }
}
