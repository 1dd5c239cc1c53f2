package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;

final class MetastoreServer implements Server {
  MetastoreServer(Site unused) {}

  @Override
  public void start() {
    throw new HowdahException("The Metastore server is not implemented.");
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {}
}
