package quire.core.internal.function.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Searching bytes agrees with searching strings. */
class NeedleTest {
  private final Random random = new Random(1);

  private String text(List<String> letters, int most) {
    return random
        .ints(random.nextInt(most + 1), 0, letters.size())
        .mapToObj(letters::get)
        .collect(Collectors.joining());
  }

  @Test
  void findsWhatIndexOfFinds() {
    List<String> letters = List.of("a", "b", "\u0001", "é");
    for (int trial = 0; trial < 20_000; trial++) {
      String text = text(letters, 30);
      String part = text(letters, 4);
      byte[] bytes = ("ab" + text + text(letters, 12)).getBytes(StandardCharsets.UTF_8);
      int found =
          new Needle(part).indexIn(bytes, 2, 2 + text.getBytes(StandardCharsets.UTF_8).length);
      assertThat(found < 0 ? -1 : new String(bytes, 2, found - 2, StandardCharsets.UTF_8).length())
          .as("%s in %s", part, text)
          .isEqualTo(text.indexOf(part));
    }
  }

  @Test
  void noMatchOfARegularExpressionIsRuledOut() {
    List<String> pieces =
        List.of(
            "a",
            "b",
            "\uD83D\uDE00",
            "a*",
            "b?",
            "a+",
            ".",
            ".*",
            "b*?",
            "a++",
            "\uD83D\uDE00?",
            "^",
            "$",
            "|",
            "[ab]",
            "a{0}",
            "]");
    int ruledOut = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      Pattern pattern = Pattern.compile(text(pieces, 4));
      String text = text(List.of("a", "b", "]", "\uD83D\uDE00"), 6);
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      if (!Needle.inOrder(Needle.neededBy(pattern), bytes, 0, bytes.length)) {
        assertThat(pattern.matcher(text).find()).as("%s in %s", pattern, text).isFalse();
        ruledOut++;
      }
    }
    assertThat(ruledOut).isGreaterThan(1000);
  }
}
