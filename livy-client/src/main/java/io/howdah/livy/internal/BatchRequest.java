package io.howdah.livy.internal;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.ClusterConfig;
import io.howdah.internal.Secrets;
import io.howdah.livy.Livy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The body of {@code POST /batches}. What is unset is left out, since Livy rejects nulls. */
final class BatchRequest {
  static final String MASTER = "spark.master";
  static final String NEEDS_MASTER = "needs-howdah.spark.web";

  private static final Logger LOG = LoggerFactory.getLogger(Livy.class);
  private static final String DEPLOY_MODE = "spark.submit.deployMode";
  private static final String TAGS = "spark.yarn.tags";

  /**
   * Only spark-submit for a standalone master in cluster mode reads this. It exits with 0 however
   * the driver ends, and may log nothing, so only the master knows the outcome. Where the master is
   * not named, a value that is no boolean stops spark-submit before it starts anything.
   */
  private static final String WAIT = "spark.standalone.submit.waitAppCompletion";

  /**
   * Spark before 3.1 ignores {@link #WAIT}. With this, spark-submit says at any level of logging
   * that it hands the driver over. If the master's port is not the REST one, it then falls back or
   * fails.
   */
  private static final String REST = "spark.master.rest.enabled";

  private final JSONObject body = new JSONObject();
  private final Map<String, String> conf = new TreeMap<>();
  private final Set<String> ownKeys = new HashSet<>();

  BatchRequest(
      BatchSpec spec,
      ClusterConfig config,
      BatchName name,
      @Nullable String proxyUser,
      Map<FileField, List<String>> uris) {
    config.asMap().forEach(this::inherit);
    conf.putAll(spec.conf());
    spec.fields()
        .forEach(
            (field, value) -> {
              conf.remove(field.sparkKey());
              // Spark reads "4gb", but hands the driver's size to -Xmx as it is.
              body.put(
                  field.json(),
                  field.isMemory() ? value.toString().replaceFirst("[bB]$", "") : value);
            });
    conf.remove(Field.NAME.sparkKey());
    if (!offer(TAGS, name.tag())) {
      conf.put(TAGS, conf.get(TAGS) + "," + name.tag());
    }
    offer(WAIT, name.byMaster() ? "true" : NEEDS_MASTER);
    if (!name.byMaster()) {
      offer(REST, "true");
    }

    body.put(Field.NAME.json(), name.toString());
    spec.className().ifPresent(className -> body.put(Field.CLASS_NAME.json(), className));
    if (proxyUser != null) {
      body.put(Field.PROXY_USER.json(), proxyUser);
    }
    uris.forEach(
        (field, list) -> body.put(field.json, field == FileField.FILE ? list.get(0) : list));
    if (!spec.args().isEmpty()) {
      body.put("args", spec.args());
    }
    body.put("conf", conf);
  }

  /** Sets a key unless the user did, and says whether it has. */
  private boolean offer(String key, String value) {
    return conf.putIfAbsent(key, value) == null && ownKeys.add(key);
  }

  private void inherit(String key, String value) {
    if (!key.startsWith("spark.") || key.equals(MASTER) || key.equals(DEPLOY_MODE)) {
      return;
    }
    if (Secrets.isSecret(key, value)) {
      LOG.warn(
          "{} is a secret, and is not sent: Livy logs a batch's settings. To send it, set it with conf(...).",
          key);
    } else {
      conf.put(key, value);
    }
  }

  /** Drops the settings that Howdah added, if a refusal names them. Says whether it did. */
  boolean dropOwnSettings(String refusal) {
    List<String> refused = ownKeys.stream().filter(refusal::contains).toList();
    for (String key : refused) {
      LOG.warn(
          "Livy's spark-blacklist.conf forbids {}. Without it, a batch's outcome is more often unknown.",
          key);
      ownKeys.remove(key);
      conf.remove(key);
    }
    return !refused.isEmpty();
  }

  String json() {
    return body.toJSONString();
  }
}
