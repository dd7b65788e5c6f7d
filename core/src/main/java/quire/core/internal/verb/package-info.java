/** Functions from tables to tables. Each checks names and types at once, and reads data later. */
@NullMarked
package quire.core.internal.verb;

import org.jspecify.annotations.NullMarked;
