/** What the code of cells must reach, and programs are not promised. */
@NullMarked
package quire.jupyter.internal;

import org.jspecify.annotations.NullMarked;
