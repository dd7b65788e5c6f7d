/**
 * Functions that give each row a value from other rows of its group. Not part of the public API.
 */
@NullMarked
package quire.core.internal.window;

import org.jspecify.annotations.NullMarked;
