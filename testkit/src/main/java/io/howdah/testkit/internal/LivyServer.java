package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;

final class LivyServer implements Server {
  LivyServer(Site unused) {}

  @Override
  public void start() {
    throw new HowdahException("The Livy server is not implemented.");
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {}
}
