package quire.io.json.internal;

import java.util.List;
import java.util.Map;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.json.Json;

/** Offers JSON arrays by their extension. Each layout has a provider, so that it can be named. */
public final class JsonProvider implements FormatProvider {
  /** Offers JSON Lines. */
  public static final class Lines implements FormatProvider {
    @Override
    public List<String> extensions() {
      return List.of(".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz");
    }

    @Override
    public Format format(Map<String, String> options) {
      return Json.lines();
    }
  }

  /** Offers CBOR. */
  public static final class Cbor implements FormatProvider {
    @Override
    public List<String> extensions() {
      return List.of(".cbor");
    }

    @Override
    public Format format(Map<String, String> options) {
      return Json.cbor();
    }
  }

  @Override
  public List<String> extensions() {
    return List.of(".json", ".json.gz");
  }

  @Override
  public Format format(Map<String, String> options) {
    return Json.format();
  }
}
