package quire.io.excel.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import quire.core.internal.runtime.Parallel;

/** Looks in the zip of a workbook for what fastexcel does not tell: its size, and merged cells. */
final class Archive implements Closeable {
  // Sheets pack by 5 to 50. A zip can reach 1,000.
  private static final int MOST_RATIO = 200;
  private static final long ALWAYS_ALLOWED = 32 << 20;
  // A cell holds 32,767 characters, and each may be escaped.
  private static final int LONGEST_TEXT = 4 << 20;

  /**
   * What a sheet has besides the values of its cells.
   *
   * @param uncomputed the first cell whose formula has no stored value, if there is one
   */
  record Survey(List<Area> merges, @Nullable String uncomputed) {}

  @FunctionalInterface
  private interface Visitor {
    void element(XMLStreamReader xml) throws XMLStreamException;
  }

  private final long size;
  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new HashMap<>();
  private final Map<String, String> partsById = new HashMap<>();
  private boolean styles;

  Archive(Path file) throws IOException {
    size = Files.size(file);
    try {
      zip = new ZipFile(file.toFile());
    } catch (ZipException e) {
      throw Book.damaged(e);
    }
  }

  /** Unpacks every part, since the sizes that a zip states may be false. */
  void check() throws IOException {
    long room = Math.max(ALWAYS_ALLOWED, MOST_RATIO * size);
    for (ZipEntry entry : Collections.list(zip.entries())) {
      String name = entry.getName().toLowerCase(Locale.ROOT);
      long unpacked = unpack(entry, room, name.endsWith(".xml") && name.startsWith("xl/"));
      room -= unpacked;
      entries.put(name, entry);
      if (name.endsWith("sharedstrings.xml") && unpacked > Runtime.getRuntime().maxMemory() / 3) {
        throw new IOException(
            "its %s MB of text must be held in the heap; raise -Xmx to three times that"
                .formatted(unpacked >> 20));
      }
    }
    if (entries.containsKey("xl/workbook.bin")) {
      throw new IOException("it is an .xlsb workbook. Save it as .xlsx");
    }
    for (String name : entries.keySet()) {
      if (name.matches("(.*/)?_rels/workbook\\d*\\.xml\\.rels")) {
        readRelations(name);
      }
    }
  }

  private long unpack(ZipEntry entry, long room, boolean xml) throws IOException {
    byte[] buffer = new byte[1 << 16];
    CRC32 sum = new CRC32();
    long total = 0;
    long sinceTag = 0;
    try (InputStream in = zip.getInputStream(entry)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        Parallel.checkInterrupt();
        sum.update(buffer, 0, count);
        total += count;
        int plain = 0;
        while (plain < count && buffer[plain] != '<') {
          plain++;
        }
        sinceTag = xml && plain == count ? sinceTag + count : 0;
        if (total > room || sinceTag > LONGEST_TEXT) {
          throw new IOException(
              "it seems to be a zip bomb: "
                  + (total > room
                      ? "it unpacks to more than " + MOST_RATIO + " times its size"
                      : "it has a text of more than " + (LONGEST_TEXT >> 20) + " MB"));
        }
      }
    }
    if (sum.getValue() != entry.getCrc()) {
      throw new IOException("it is damaged: the checksum of " + entry.getName() + " is wrong");
    }
    return total;
  }

  private void readRelations(String name) throws IOException {
    String folder = name.substring(0, name.indexOf("_rels/"));
    parse(
        name,
        xml -> {
          String target = xml.getAttributeValue(null, "Target");
          if (target != null) {
            styles |= String.valueOf(xml.getAttributeValue(null, "Type")).endsWith("/styles");
            String part = target.startsWith("/") ? target.substring(1) : folder + target;
            partsById.put(xml.getAttributeValue(null, "Id"), part.toLowerCase(Locale.ROOT));
          }
        });
  }

  boolean hasStyles() {
    return styles;
  }

  boolean isChart(@Nullable String id) {
    return partsById.getOrDefault(id, "").contains("chartsheets/");
  }

  /** Surveys a sheet. Its merged cells are listed only after its last row. */
  Survey survey(String id, Area area) throws IOException {
    var found =
        new Visitor() {
          final List<Area> merges = new ArrayList<>();
          @Nullable String uncomputed;
          @Nullable String cell;
          boolean needsValue;

          @Override
          public void element(XMLStreamReader xml) throws XMLStreamException {
            switch (xml.getLocalName()) {
              case "c" -> {
                settle();
                // The stored value of a formula that gives text may be empty.
                String type = xml.getAttributeValue(null, "t");
                cell = type == null || type.equals("n") ? xml.getAttributeValue(null, "r") : null;
              }
              case "f" -> needsValue = true;
              case "v" -> needsValue = needsValue && xml.getElementText().isEmpty();
              case "mergeCell" -> {
                String cells = xml.getAttributeValue(null, "ref");
                if (cells != null && cells.contains(":")) {
                  merges.add(Area.parse(cells));
                }
              }
              default -> {}
            }
          }

          void settle() {
            if (needsValue && cell != null && uncomputed == null) {
              Area at = Area.parse(cell);
              uncomputed = area.has(at.top(), at.left()) ? cell : null;
            }
            needsValue = false;
          }
        };
    parse(partsById.getOrDefault(id, id), found);
    found.settle();
    return new Survey(found.merges, found.uncomputed);
  }

  private void parse(String name, Visitor visitor) throws IOException {
    ZipEntry entry = entries.get(name);
    if (entry == null) {
      throw new IOException("it is damaged: it lacks the part " + name);
    }
    XMLInputFactory factory = XMLInputFactory.newFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try (InputStream in = zip.getInputStream(entry)) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      for (int count = 0; xml.hasNext(); count++) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          visitor.element(xml);
        }
        if ((count & 0xFFFF) == 0) {
          Parallel.checkInterrupt();
        }
      }
    } catch (XMLStreamException e) {
      throw Book.damaged(e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
