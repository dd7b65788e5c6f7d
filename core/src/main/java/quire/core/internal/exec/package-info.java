/** Turns a plan into vectors and pipelines. */
@NullMarked
package quire.core.internal.exec;

import org.jspecify.annotations.NullMarked;
