/** Charts of frames, as PNG or SVG. Start at {@link quire.plot.Chart}. */
@NullMarked
package quire.plot;

import org.jspecify.annotations.NullMarked;
