package quire.core.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.vector.Stored;

/**
 * Parts of a file that are costly to decode, such as compressed column chunks. Each is decoded
 * once, on first use, into something cheap to read again (a {@link Stored} column, usually).
 *
 * <p>A thread that needs a part which another is decoding decodes a later one meanwhile, so a scan
 * keeps all cores busy even when its tasks are smaller than the parts.
 */
public final class Chunks<T> implements IntFunction<T> {
  private final IntFunction<T> decode;
  private final AtomicReferenceArray<Once<T>> started;

  public Chunks(int count, IntFunction<T> decode) {
    this.decode = decode;
    started = new AtomicReferenceArray<>(count);
  }

  @Override
  public T apply(int part) {
    if (!start(part)) {
      int last = Math.min(started.length(), part + Caller.threads());
      for (int ahead = part + 1; ahead < last && !started.get(part).isDone(); ahead++) {
        if (start(ahead)) {
          decodeQuietly(ahead);
        }
      }
    }
    return started.get(part).get();
  }

  /** Returns a part if it has been decoded. */
  public @Nullable T find(int part) {
    Once<T> value = started.get(part);
    return value != null && value.isDone() ? value.get() : null;
  }

  private boolean start(int part) {
    return started.get(part) == null
        && started.compareAndSet(part, null, new Once<>(() -> decode.apply(part)));
  }

  @SuppressWarnings("EmptyCatch")
  private void decodeQuietly(int part) {
    try {
      requireNonNull(started.get(part).get());
    } catch (QuireException e) {
      // Nobody has asked for this part yet. Whoever does will decode it again and get the error.
    }
  }
}
