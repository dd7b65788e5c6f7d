package quire.io.json.internal;

import java.util.List;
import java.util.Map;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.json.Json;

/** Offers JSON, JSON Lines and CBOR by their extensions. */
public final class JsonProvider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".json", ".jsonl", ".ndjson", ".cbor", ".json.gz", ".jsonl.gz", ".ndjson.gz");
  }

  @Override
  public Format format(Map<String, String> options) {
    return Json.format();
  }
}
