package io.howdah.yarn.internal;

import io.howdah.hadoop.internal.Configurations;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's own hook for a way to run jobs. Through it, a job that submits itself, deep inside an
 * unchanged program, is shipped like any other.
 */
public final class RunnerProvider extends ClientProtocolProvider {
  private static final String PREFIX = "howdah-";
  private static final Map<String, Session> OPEN = new ConcurrentHashMap<>();

  static void register(String id, Session session) {
    OPEN.put(PREFIX + id, session);
  }

  static void unregister(String id) {
    OPEN.remove(PREFIX + id);
  }

  /** A configuration holds only text, so it names its client as its framework. */
  static void route(Configuration conf, String id) {
    conf.set(MRConfig.FRAMEWORK_NAME, PREFIX + id, Configurations.CLIENT);
  }

  @Override
  public @Nullable ClientProtocol create(Configuration conf) throws IOException {
    String framework = conf.get(MRConfig.FRAMEWORK_NAME, "");
    if (!framework.startsWith(PREFIX)) {
      return null;
    }
    Session session = OPEN.get(framework);
    if (session == null) {
      throw new IOException("The Yarn client that made this job's configuration is closed.");
    }
    return ShippingRunner.create(session, conf);
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf)
      throws IOException {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol runner) {
    // Its connections are the client's.
  }
}
