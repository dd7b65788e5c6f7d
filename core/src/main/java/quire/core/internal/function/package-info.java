/** What a function is, and the registry that holds each once. */
@NullMarked
package quire.core.internal.function;

import org.jspecify.annotations.NullMarked;
