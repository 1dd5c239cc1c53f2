package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;

/** One kind of server. Its constructor only chooses ports, so that others can be told of them. */
interface Server {
  /** Launches through {@link Site#launch}, and returns when ready. All servers start at once. */
  void start();

  /** Adds what a client needs to find this server. */
  void describeTo(ClusterConfig.Builder config);
}
