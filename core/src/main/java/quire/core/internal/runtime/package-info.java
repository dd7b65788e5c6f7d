/** Threads, lazy values, interrupts, the ledger of memory, and the one cache. */
@NullMarked
package quire.core.internal.runtime;

import org.jspecify.annotations.NullMarked;
