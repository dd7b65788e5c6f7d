/** What frames are built on. Nothing here is promised to users. */
@NullMarked
package quire.dsl.internal;

import org.jspecify.annotations.NullMarked;
