package quire.io.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class Utf8Test {
  private static final int[] EDGES = {0, 0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0};

  @Test
  void textEndsWhereTheJdkStopsDecoding() {
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    CharBuffer chars = CharBuffer.allocate(40);
    byte[] data = new byte[40];
    for (int lead = 0x7F; lead <= 0xFF; lead++) {
      for (int rest = 0; rest < 1000; rest++) {
        int at = (lead + rest) % 19;
        Arrays.fill(data, (byte) 'a');
        data[at] = (byte) lead;
        data[at + 1] = (byte) EDGES[rest % 10];
        data[at + 2] = (byte) EDGES[rest / 10 % 10];
        data[at + 3] = (byte) EDGES[rest / 100];
        for (int end : new int[] {at + 1 + rest % 3, data.length}) {
          ByteBuffer bytes = ByteBuffer.wrap(data, 0, end);
          decoder.reset().decode(bytes, chars.clear(), true);
          assertThat(Utf8.endOfText(data, 0, end, true)).isEqualTo(bytes.position());
        }
      }
    }
  }

  @Test
  void aNulEndsTextUnlessItIsAllowed() {
    byte[] data =
        "\u00e9 and more than a word\0 and as much again".getBytes(StandardCharsets.UTF_8);
    assertThat(Utf8.endOfText(data, 0, data.length, false)).isEqualTo(23);
    assertThat(Utf8.endOfText(data, 0, data.length, true)).isEqualTo(data.length);
  }
}
