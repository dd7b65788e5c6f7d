/** The {@code quire} command: one class for each of its commands, and the JShell session. */
@NullMarked
package quire.shell;

import org.jspecify.annotations.NullMarked;
