package quire.core.internal.function;

/**
 * A function that expressions can call. Its kernel is also its signature: given the arguments, it
 * checks their types and returns a vector that knows its own type, bounds, and whether it may fail.
 */
public interface Definition {
  String name();
}
