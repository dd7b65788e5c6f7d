/** Turns tables into text, Markdown and HTML. Not promised. */
@NullMarked
package quire.dsl.internal.render;

import org.jspecify.annotations.NullMarked;
