/** Turns keys into dense numbers, which every verb that works by key then shares. */
@NullMarked
package quire.core.internal.operator.group;

import org.jspecify.annotations.NullMarked;
