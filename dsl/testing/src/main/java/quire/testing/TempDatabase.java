package quire.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Has JUnit supply an empty {@link quire.io.db.Database}, and delete it afterwards.
 *
 * <pre>{@code
 * void loadsOneDay(@TempDatabase Database db) { ... }
 * }</pre>
 *
 * <p>Each parameter or instance field gets a database of its own. That of a field is new for each
 * test.
 */
@Target({ElementType.PARAMETER, ElementType.FIELD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(TempDatabaseExtension.class)
public @interface TempDatabase {}
