package quire.shell;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output that remembers why it failed, which a {@link PrintStream} does not. */
final class Stdout extends OutputStream {
  /** Ends a command whose output can no longer be written. */
  static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private volatile @Nullable IOException failure;

  /** Returns {@code System.out} as a stream that throws {@link Closed} once it has failed. */
  static OutputStream checked() {
    return new FilterOutputStream(System.out) {
      @Override
      public void write(byte[] bytes, int from, int length) {
        System.out.write(bytes, from, length);
        if (System.out.checkError()) {
          throw new Closed();
        }
      }
    };
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  /** Returns why a write failed, unless it was only that the reader had seen enough. */
  Optional<String> failure() {
    return Optional.ofNullable(failure)
        .map(Throwable::getMessage)
        .filter(why -> !why.equals(brokenPipe()));
  }

  // Java tells a broken pipe only by a message, and that is in the user's language.
  private static @Nullable String brokenPipe() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return null;
    } catch (IOException e) {
      return e.getMessage();
    }
  }
}
