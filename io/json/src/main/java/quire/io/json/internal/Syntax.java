package quire.io.json.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import com.fasterxml.jackson.dataformat.cbor.CBORParser;
import java.nio.file.Path;
import java.util.Locale;
import quire.io.internal.Streams;

/** How rows are laid out in a file. */
public enum Syntax {
  LINES,
  ARRAY,
  CBOR;

  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxStringLength(Math.max(StreamReadConstraints.DEFAULT_MAX_STRING_LEN, Streams.LONGEST))
          .build();
  private static final JsonFactory TEXT =
      new JsonFactoryBuilder()
          .streamReadConstraints(LIMITS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .rootValueSeparator("")
          .build();
  private static final JsonFactory BINARY =
      CBORFactory.builder()
          .streamReadConstraints(LIMITS)
          .enable(CBORParser.Feature.DECODE_USING_STANDARD_NEGATIVE_BIGINT_ENCODING)
          .enable(CBORGenerator.Feature.ENCODE_USING_STANDARD_NEGATIVE_BIGINT_ENCODING)
          .build();

  /** Returns the syntax that a file's name stands for. */
  public static Syntax of(Path file) {
    String name = Streams.plainName(file.toString()).toLowerCase(Locale.ROOT);
    return name.endsWith(".cbor")
        ? CBOR
        : name.endsWith("jsonl") || name.endsWith(".ndjson") ? LINES : ARRAY;
  }

  static boolean isBinary(JsonParser in) {
    return in instanceof CBORParser;
  }

  JsonFactory factory() {
    return this == CBOR ? BINARY : TEXT;
  }
}
