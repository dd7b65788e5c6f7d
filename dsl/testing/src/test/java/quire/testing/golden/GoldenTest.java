package quire.testing.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.dsl.Frame;

/** Holds this build to what release 0.1.0 gave for the expressions in {@code resources/golden}. */
class GoldenTest {
  @TempDir Path folder;

  /** Records the transcripts of a folder anew. Run it with a release on the class path. */
  public static void main(String[] args) throws Exception {
    for (Aspect aspect : Aspect.values()) {
      Path file = Path.of(args[0], aspect.file());
      Transcript transcript = new Transcript(file, Files.createTempDirectory("golden"));
      List<String> texts =
          transcript.entries().stream().map(entry -> aspect.of(entry.value())).toList();
      Files.writeString(file, transcript.recording(texts));
    }
  }

  @TestFactory
  Stream<DynamicTest> rowsComeInTheirOrder() throws Exception {
    return replay(Aspect.ORDER);
  }

  @TestFactory
  Stream<DynamicTest> errorsComeWhenTheyDid() throws Exception {
    return replay(Aspect.ERRORS);
  }

  @TestFactory
  Stream<DynamicTest> explainKeepsItsText() throws Exception {
    return replay(Aspect.EXPLAIN);
  }

  /** Only the number that is raised when a result is corrected may differ from the release's. */
  @Test
  void cacheKeysHashTheTextOfExplain() throws Exception {
    Frame probe = Frame.of(Column.ofInts("a", 1));
    String named = cachedAs(probe, "");
    int meaning =
        IntStream.range(1, 100)
            .filter(i -> key(i, probe, "").equals(named))
            .findFirst()
            .orElseThrow();
    for (Transcript.Entry entry : entries(Aspect.EXPLAIN)) {
      Frame frame = (Frame) entry.value().get();
      String key = entry.recorded().contains("<lambda>") ? "mine" : "";
      assertThat(cachedAs(frame, key)).as(entry.code()).isEqualTo(key(meaning, frame, key));
    }
  }

  private String cachedAs(Frame frame, String key) throws IOException {
    Path cache = Files.createTempDirectory(folder, "cache");
    Frame cached = key.isEmpty() ? frame.cache(cache) : frame.cache(cache, key);
    assertThat(cached.explain())
        .isEqualTo(frame.explain() + (key.isEmpty() ? "" : "\n  .cache(\"" + key + "\")"));
    return String.join(" ", cache.toFile().list());
  }

  private static String key(int meaning, Frame frame, String key) {
    List<String> texts = new ArrayList<>(List.of(frame.explain(), key));
    frame.schema().fields().forEach(field -> texts.add(field + " " + field.metadata()));
    ByteBuffer bytes = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putLong(meaning).putLong(1);
    texts.forEach(text -> bytes.putLong(text.getBytes(UTF_8).length).put(text.getBytes(UTF_8)));
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(bytes.flip());
      return HexFormat.of().formatHex(digest.digest()) + ".isam";
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private Stream<DynamicTest> replay(Aspect aspect) throws Exception {
    return entries(aspect).stream()
        .map(
            entry ->
                dynamicTest(
                    entry.code(),
                    () ->
                        assertThat(aspect.of(entry.value()))
                            .as(entry.code())
                            .isEqualTo(entry.recorded())));
  }

  private List<Transcript.Entry> entries(Aspect aspect) throws Exception {
    Path file = Path.of(getClass().getResource("/golden/" + aspect.file()).toURI());
    List<Transcript.Entry> entries = new Transcript(file, folder).entries();
    assertThat(entries).isNotEmpty();
    return entries;
  }
}
