package io.howdah.azkaban;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import io.howdah.azkaban.Front.Answer;
import java.util.HashMap;
import java.util.Map;

/**
 * Replies of a real solo server, built from Azkaban's source of 2023-08-29. Pages are cut down to
 * what identifies them, and the server's folder is called {@code /azkaban}.
 */
final class Replies {
  private static final JSONObject ALL = JSON.parseObject(Replies.class.getResource("replies.json"));

  private Replies() {}

  /** A recorded reply, with other values for these keys. */
  static Answer of(String name, Object... keysAndValues) {
    JSONObject reply = ALL.getJSONObject(name);
    Map<String, String> headers = new HashMap<>();
    reply.getJSONObject("headers").forEach((key, value) -> headers.put(key, (String) value));
    String body =
        reply.get("body") instanceof JSONObject json
            ? JSON.toJSONString(
                like(json, keysAndValues),
                JSONWriter.Feature.EscapeNoneAscii,
                JSONWriter.Feature.WriteNulls)
            : reply.getString("body");
    return new Answer(reply.getIntValue("status"), headers, body);
  }

  static JSONObject body(String name) {
    return ALL.getJSONObject(name).getJSONObject("body");
  }

  /** A copy with other values. The stand-in may not make up a key that the server did not send. */
  static JSONObject like(JSONObject recorded, Object... keysAndValues) {
    JSONObject copy = recorded.clone();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      assertThat(recorded).containsKey((String) keysAndValues[i]);
      copy.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return copy;
  }
}
