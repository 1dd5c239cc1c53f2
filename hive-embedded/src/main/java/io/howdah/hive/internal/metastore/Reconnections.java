package io.howdah.hive.internal.metastore;

import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.metastore.RetryingMetaStoreClient;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.jspecify.annotations.Nullable;

/**
 * RetryingMetaStoreClient repeats any call whose connection broke, and then reports only the second
 * answer, such as that the table which the first has made exists already.
 */
public final class Reconnections {
  private Reconnections() {}

  /**
   * Tells later whether this thread's present client has had to connect again. Hive also makes a
   * new client when its settings change, and that is no broken connection.
   */
  public static BooleanSupplier watch() {
    Hive hive = Hive.getThreadLocal();
    Object client = hive == null ? null : field(hive, "metaStoreClient");
    while (client != null && Proxy.isProxyClass(client.getClass())) {
      Object handler = Proxy.getInvocationHandler(client);
      if (handler instanceof RetryingMetaStoreClient) {
        Object connected = field(handler, "lastConnectionTime");
        return () -> !Objects.equals(connected, field(handler, "lastConnectionTime"));
      }
      client = field(handler, "client");
    }
    return () -> false;
  }

  private static @Nullable Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
