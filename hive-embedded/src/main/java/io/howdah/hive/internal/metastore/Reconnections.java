package io.howdah.hive.internal.metastore;

import java.lang.reflect.Proxy;
import java.time.Instant;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.metastore.RetryingMetaStoreClient;
import org.apache.hadoop.hive.ql.metadata.Hive;

/**
 * RetryingMetaStoreClient repeats any call whose connection broke, and then reports only the second
 * answer, such as that the table which the first has made exists already.
 */
public final class Reconnections {
  private Reconnections() {}

  /** Whether this thread's client of a remote metastore has connected again since then. */
  public static boolean since(Instant start) {
    Hive hive = Hive.getThreadLocal();
    if (hive == null || RemoteMetastore.address(hive.getConf()).isEmpty()) {
      return false;
    }
    try {
      Object client = FieldUtils.readField(hive, "metaStoreClient", true);
      while (client != null && Proxy.isProxyClass(client.getClass())) {
        Object handler = Proxy.getInvocationHandler(client);
        if (handler instanceof RetryingMetaStoreClient) {
          return (Long) FieldUtils.readField(handler, "lastConnectionTime", true)
              > start.toEpochMilli();
        }
        client = FieldUtils.readField(handler, "client", true);
      }
      return false;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
