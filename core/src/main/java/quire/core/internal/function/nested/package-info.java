/** The functions of lists, of structs, and of JSON text. */
@NullMarked
package quire.core.internal.function.nested;

import org.jspecify.annotations.NullMarked;
