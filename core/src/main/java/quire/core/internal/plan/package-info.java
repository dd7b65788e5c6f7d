/** What verbs record: expressions, and nodes that know their columns. */
@NullMarked
package quire.core.internal.plan;

import org.jspecify.annotations.NullMarked;
