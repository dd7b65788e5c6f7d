package quire.io.internal.volume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import quire.core.internal.vector.Table;

/** The Jazzer target for the volume reader; {@code io/base/fuzz volume} runs it. */
public final class VolumeFuzzer {
  private VolumeFuzzer() {}

  /** Reads the bytes as they are, and again with their checksums repaired. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    Forgery.exercise(bytes);
    Forgery.exercise(Forgery.reseal(bytes));
  }

  /** Writes small volumes of each type into a folder, for the fuzzer to start from. */
  public static void main(String[] arguments) throws IOException {
    Table all = Fixture.table();
    for (int i = 0; i < all.schema().size(); i++) {
      String name = all.schema().get(i).name();
      Files.write(Path.of(arguments[0], i + ".isam"), Samples.bytes(all.select(name), 16, name));
      Files.write(
          Path.of(arguments[0], i + "-short.isam"), Samples.bytes(all.select(name).tail(20), 32));
    }
  }
}
