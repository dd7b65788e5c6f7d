package quire.io.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {
  private static final byte[] PLAIN = "north,south,east,west;".repeat(500).getBytes(UTF_8);

  @ParameterizedTest
  @EnumSource
  void aBlockComesBackWholeOrIsRefused(Codec codec) throws IOException {
    byte[] packed = codec.compress(PLAIN);
    assertThat(packed.length).isLessThan(PLAIN.length / 10);
    assertThat(codec.expand(packed, PLAIN.length)).isEqualTo(PLAIN);
    assertThat(codec.expand(packed, PLAIN.length + 9)).isEqualTo(PLAIN);
    assertThatRuntimeException().isThrownBy(() -> codec.expand(packed, PLAIN.length - 1));
  }
}
