/** Stacks tables. */
@NullMarked
package quire.core.internal.operator.combine;

import org.jspecify.annotations.NullMarked;
