/** Copies Java records into tables and back. */
@NullMarked
package quire.dsl.internal.records;

import org.jspecify.annotations.NullMarked;
