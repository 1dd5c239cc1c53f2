package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONArray;
import com.alibaba.fastjson2.JSONObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the server's replies, which leave out a list or a map that would be empty. */
final class Json {
  private Json() {}

  static List<JSONObject> objects(JSONObject parent, String key) {
    JSONArray array = parent.getJSONArray(key);
    return array == null
        ? List.of()
        : IntStream.range(0, array.size()).mapToObj(array::getJSONObject).toList();
  }

  static List<String> strings(JSONObject parent, String key) {
    JSONArray array = parent.getJSONArray(key);
    return array == null ? List.of() : array.stream().map(String::valueOf).toList();
  }

  static Map<String, String> texts(@Nullable JSONObject parent, String key) {
    Map<String, String> texts = new TreeMap<>();
    Optional.ofNullable(parent)
        .map(each -> each.getJSONObject(key))
        .ifPresent(
            object -> object.forEach((name, value) -> texts.put(name, String.valueOf(value))));
    return texts;
  }

  /**
   * Every node of a flow by its path, with those of an embedded flow after the one that embeds it.
   */
  static Map<String, JSONObject> nodes(JSONObject flow) {
    Map<String, JSONObject> nodes = new LinkedHashMap<>();
    for (JSONObject node : objects(flow, "nodes")) {
      String name = node.getString("id");
      nodes.put(name, node);
      nodes(node).forEach((path, inner) -> nodes.put(name + ":" + path, inner));
    }
    return nodes;
  }
}
