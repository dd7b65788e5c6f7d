/** Gives each row a value that depends on the rows around it in its group. */
@NullMarked
package quire.core.internal.operator.window;

import org.jspecify.annotations.NullMarked;
