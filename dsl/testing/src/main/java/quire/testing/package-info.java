/** Fixtures for tests of code that uses frames. Start at {@link quire.testing.QuireTesting}. */
@NullMarked
package quire.testing;

import org.jspecify.annotations.NullMarked;
