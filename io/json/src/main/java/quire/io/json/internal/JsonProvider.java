package quire.io.json.internal;

import java.util.List;
import java.util.Map;
import quire.io.Format;
import quire.io.internal.FormatProvider;
import quire.io.internal.OptionTable;
import quire.io.json.Json;

/** Offers JSON arrays by their extension. Each layout has a provider, so that it can be named. */
public final class JsonProvider implements FormatProvider {
  /** Offers JSON Lines. */
  public static final class Lines implements FormatProvider {
    @Override
    public List<String> extensions() {
      return List.of(".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz", ".geojsonl");
    }

    @Override
    public Map<String, String> options() {
      return all().help();
    }

    @Override
    public Format format(Map<String, String> options) {
      return all().apply(Json.lines(), options);
    }
  }

  /** Offers CBOR. */
  public static final class Cbor implements FormatProvider {
    @Override
    public List<String> extensions() {
      return List.of(".cbor");
    }

    @Override
    public Map<String, String> options() {
      return all().help();
    }

    @Override
    public Format format(Map<String, String> options) {
      return all().apply(Json.cbor(), options);
    }
  }

  @Override
  public List<String> extensions() {
    return List.of(".json", ".json.gz", ".geojson");
  }

  @Override
  public Map<String, String> options() {
    return all().help();
  }

  @Override
  public Format format(Map<String, String> options) {
    return all().apply(Json.format(), options);
  }

  private static OptionTable<Json> all() {
    return new OptionTable<Json>()
        .add("rows-at", "the path of the rows in JSON, such as data.items", Json::rows)
        .add("jq", "a filter of jq on JSON, each of whose outputs is a row", Json::jq)
        .add(
            "orient",
            "the orientation of pandas' JSON: " + String.join(", ", FirstValue.ORIENTATIONS),
            Json::orient);
  }
}
