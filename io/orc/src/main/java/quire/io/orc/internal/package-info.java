/** The ORC reader and writer, over orc-core. */
@NullMarked
package quire.io.orc.internal;

import org.jspecify.annotations.NullMarked;
