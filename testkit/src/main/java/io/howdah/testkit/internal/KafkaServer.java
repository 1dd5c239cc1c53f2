package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;

final class KafkaServer implements Server {
  KafkaServer(Site unused) {}

  @Override
  public void start() {
    throw new HowdahException("The Kafka server is not implemented.");
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {}
}
