/** The Jupyter kernel, which {@code quire kernel install} registers. */
@NullMarked
package quire.jupyter;

import org.jspecify.annotations.NullMarked;
