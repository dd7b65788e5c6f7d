/** Verbs that rearrange a whole table: pivot, resample, shuffle and one-hot. */
@NullMarked
package quire.core.internal.operator.reshape;

import org.jspecify.annotations.NullMarked;
