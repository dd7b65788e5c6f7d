/** Threads, lazy values, interrupts, and the one cache. */
@NullMarked
package quire.core.internal.runtime;

import org.jspecify.annotations.NullMarked;
