package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import java.time.Duration;
import java.util.Optional;

/** The servers that know something of a client's batches. */
record Servers(
    ClusterConfig config,
    LivyApi livy,
    Optional<YarnApi> yarn,
    Optional<SparkMaster> master,
    Kills kills) {
  static Servers of(Http http, ClusterConfig config) {
    return new Servers(
        config,
        new LivyApi(http, config),
        YarnApi.of(http, config),
        SparkMaster.of(http, config),
        new Kills());
  }

  Duration timeout() {
    return Keys.TIMEOUT.duration(config);
  }
}
