/** Turns text into values and back, and infers the type of a column of text. */
@NullMarked
package quire.core.internal.function.text;

import org.jspecify.annotations.NullMarked;
