package quire.io.hdf5.internal.file;

import io.jhdf.dataset.DatasetReader;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A small value that describes an object. */
public final class Attribute {
  private final JhdfStorage storage;
  private final AttributeMessage message;

  Attribute(Hdf5File file, ByteBuffer body) {
    storage = new JhdfStorage(file);
    message = new AttributeMessage(body, storage, new BitSet());
  }

  /**
   * Returns the bodies of an object's attribute messages by name. They stay unparsed, so that one
   * which jHDF rejects hides no other.
   */
  static Map<String, Bytes> index(Hdf5Object node) {
    Map<String, Bytes> bodies = new HashMap<>();
    Consumer<Bytes> add = body -> bodies.put(body.at(body.u8() >= 3 ? 9 : 8).name(1), body.at(0));
    for (HeaderMessage message : node.header().all(HeaderMessage.ATTRIBUTE)) {
      if (message.isShared()) {
        throw Unsupported.feature("a shared message table");
      }
      add.accept(node.body(message));
    }
    node.parsed(HeaderMessage.ATTRIBUTE_INFO, AttributeInfoMessage.class)
        .ifPresent(
            info ->
                FractalHeap.forEach(
                    node.file(),
                    info.getFractalHeapAddress(),
                    info.getAttributeNameBTreeAddress(),
                    0,
                    add));
    return bodies;
  }

  /**
   * Returns the value: a fixed string tagged ASCII as its bytes, since it may hold any, no value at
   * all as the empty string, and the rest as jHDF gives it.
   */
  Object value() {
    if (message.getDataSpace().getTotalLength() == 0) {
      return "";
    }
    if (message.getDataType() instanceof StringData string) {
      ByteBuffer data = message.getDataBuffer().slice();
      byte[] bytes = new byte[new Type.Text(string.getSize(), 1).length(data, 0)];
      data.get(bytes);
      return string.getCharset().equals(StandardCharsets.UTF_8)
          ? new String(bytes, StandardCharsets.UTF_8)
          : bytes;
    }
    return DatasetReader.readDataset(
        message.getDataType(),
        message.getDataBuffer(),
        message.getDataSpace().getDimensions(),
        storage);
  }
}
