/** Frames and expressions. Start with {@code import static quire.dsl.Quire.*;}. */
@NullMarked
package quire.dsl;

import org.jspecify.annotations.NullMarked;
