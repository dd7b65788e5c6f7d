package quire.io.db.internal;

import java.nio.file.Path;
import java.util.function.Predicate;
import quire.io.internal.Provenance;

/**
 * The version of a database's table that a cursor was read from.
 *
 * @param keys tells of a partition's key whether it was read
 */
public record TableVersion(Path folder, long version, Predicate<Key> keys)
    implements Provenance.Place {}
