package quire.io.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class Utf8Test {
  @Test
  void aNulEndsTextUnlessItIsAllowed() {
    byte[] data =
        "\u00e9 and more than a word\0 and as much again".getBytes(StandardCharsets.UTF_8);
    assertThat(Utf8.endOfText(data, 0, data.length, false)).isEqualTo(23);
    assertThat(Utf8.endOfText(data, 0, data.length, true)).isEqualTo(data.length);
  }
}
