package quire.io.internal;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.store.Region;

/** Opens files that may be compressed, and text that may be in another charset. */
public final class Streams {
  /**
   * The most bytes in a row or a value of a text file. Reading one takes several copies of it, so
   * this is an eighth of the heap, between 16 and 512 MB.
   */
  public static final int LONGEST =
      (int) Math.max(16, Math.min(512, Runtime.getRuntime().maxMemory() >> 23)) << 20;

  private static final int BUFFER = 1 << 16;

  private static final Pattern PACKED = Pattern.compile("(?i)\\.(gz|zst)$");

  private Streams() {}

  /** Returns a file's name without a last {@code .gz} or {@code .zst}. */
  public static String plainName(String name) {
    return PACKED.matcher(name).replaceFirst("");
  }

  public static boolean isCompressed(Path file) {
    return !plainName(file.toString()).equals(file.toString());
  }

  /** Opens a file, and unpacks it if its name says so. */
  public static InputStream open(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    try {
      return !isCompressed(file)
          ? in
          : isGzip(file) ? new GZIPInputStream(in, BUFFER) : Zstd.open(file.toString(), in);
    } catch (IOException e) {
      in.close();
      throw isGzip(file) ? new IOException("it is not a gzip file", e) : e;
    }
  }

  /** Creates a file, and packs it if its name says so. */
  public static OutputStream create(Path file) throws IOException {
    OutputStream out = new WriteBehind(file);
    return !isCompressed(file)
        ? out
        : isGzip(file) ? new GZIPOutputStream(out, BUFFER) : new ZstdOutputStream(out);
  }

  private static boolean isGzip(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** Returns a stream without its byte-order mark. */
  public static BOMInputStream marked(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  /** Returns the charset of a stream's mark, or else the given one, or else UTF-8. */
  public static Charset charset(BOMInputStream in, @Nullable Charset given) throws IOException {
    return in.hasBOM()
        ? Charset.forName(in.getBOMCharsetName())
        : Objects.requireNonNullElse(given, StandardCharsets.UTF_8);
  }

  /** Copies text to scratch as UTF-8. Text that claims to be that already is not checked. */
  public static Region toUtf8(String name, BOMInputStream in, Charset charset) throws IOException {
    try {
      return Region.copyOf(
          name,
          charset.equals(StandardCharsets.UTF_8)
              ? in
              : utf8(new InputStreamReader(in, charset.newDecoder())));
    } catch (CharacterCodingException e) {
      throw notText(name, charset, e);
    }
  }

  public static InputStream utf8(Reader text) throws IOException {
    return ReaderInputStream.builder().setReader(text).setCharset(StandardCharsets.UTF_8).get();
  }

  /** Returns the error for bytes that are not text in a charset. */
  public static QuireException notText(String where, Charset charset, @Nullable Exception cause) {
    return new QuireException(
        "Cannot read %s: it is not %s text, or holds a NUL. Set the charset, such as windows-1252 or UTF-16LE"
            .formatted(where, charset),
        cause);
  }
}
