package quire.formats;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Makes the Parquet files of other writers by changing a footer. */
final class Footers {
  private Footers() {}

  static void edit(Path file, Consumer<FileMetaData> change) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    ByteBuffer tail =
        ByteBuffer.wrap(bytes, bytes.length - 8, 8).slice().order(ByteOrder.LITTLE_ENDIAN);
    int start = bytes.length - 8 - tail.getInt(0);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, tail.getInt(0)));
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    tail.putInt(0, out.size() - start);
    out.write(bytes, bytes.length - 8, 8);
    Files.write(file, out.toByteArray());
  }
}
