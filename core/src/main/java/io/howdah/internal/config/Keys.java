package io.howdah.internal.config;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Every {@code howdah.} key. They are all here because one file serves all modules, whichever are
 * on the classpath. {@code docs/configuration.md} explains each, and a test holds it to this list.
 */
public final class Keys {
  public static final String PREFIX = "howdah.";
  private static final Map<String, Key> ALL = new TreeMap<>();

  public static final Key USER = key("user", Format.USER, null);
  public static final Key LOCAL = key("local", Format.LOCAL_PATH, null);
  public static final Key SITE = key("site", Format.LOCAL_PATH, null);
  public static final Key TIMEOUT = key("timeout", Format.DURATION, "30s");
  public static final Key OUTAGE_LIMIT = key("outage.limit", Format.DURATION, "5m");
  public static final Key READ_LIMIT = key("read.limit", Format.COUNT, "268435456");
  public static final Key OPEN_PACKAGES = key("open-packages", Format.SWITCH, "true");
  public static final Key STAGE = key("stage", Format.PATH, null);
  public static final Key STAGE_GRACE = key("stage.grace", Format.DURATION, "7d");
  public static final Key SHIP_INCLUDE = key("ship.include", Format.TEXT, null);
  public static final Key SHIP_EXCLUDE = key("ship.exclude", Format.TEXT, null);

  public static final Key KERBEROS_PRINCIPAL = key("kerberos.principal", Format.PRINCIPAL, null);
  public static final Key KERBEROS_KEYTAB = key("kerberos.keytab", Format.LOCAL_PATH, null);
  public static final Key KERBEROS_CACHE = key("kerberos.cache", Format.LOCAL_PATH, null);
  public static final Key KERBEROS_CONF = key("kerberos.conf", Format.LOCAL_PATH, null);

  public static final Key TRUSTSTORE = key("tls.truststore", Format.LOCAL_PATH, null);
  public static final Key TRUSTSTORE_PASSWORD = key("tls.truststore.password", Format.TEXT, null);
  public static final Key KEYSTORE = key("tls.keystore", Format.LOCAL_PATH, null);
  public static final Key KEYSTORE_PASSWORD = key("tls.keystore.password", Format.TEXT, null);
  public static final Key PROXY = key("proxy", Format.URL, null);
  public static final Key PROXY_USER = key("proxy.user", Format.TEXT, null);
  public static final Key PROXY_PASSWORD = key("proxy.password", Format.TEXT, null);
  public static final Key PROXY_BYPASS = key("proxy.bypass", Format.TEXT, null);

  public static final Key HDFS = key("hdfs", Format.FILE_SYSTEM, null);
  public static final Key YARN = key("yarn", Format.ADDRESS, null);
  public static final Key YARN_HISTORY = key("yarn.history", Format.ADDRESS, null);
  public static final Key YARN_TUNING = key("yarn.tuning", Format.SWITCH, "true");

  public static final Key LIVY = key("livy", Format.URL, null);
  public static final Key LIVY_PASSWORD = key("livy.password", Format.TEXT, null);
  public static final Key LIVY_TOKEN = key("livy.token", Format.TEXT, null);
  public static final Key LIVY_USER = key("livy.user", Format.USER, null);
  public static final Key LIVY_STAGE = key("livy.stage", Format.PATH, null);
  public static final Key LIVY_LOG_SIZE = key("livy.log.size", Format.COUNT, "200");
  public static final Key SPARK_WEB = key("spark.web", Format.URL, null);
  public static final Key SPARK_WEB_PASSWORD = key("spark.web.password", Format.TEXT, null);
  public static final Key SPARK_WEB_TOKEN = key("spark.web.token", Format.TEXT, null);
  public static final Key WEBHDFS = key("webhdfs", Format.URL, null);
  public static final Key WEBHDFS_PASSWORD = key("webhdfs.password", Format.TEXT, null);
  public static final Key WEBHDFS_TOKEN = key("webhdfs.token", Format.TEXT, null);
  public static final Key YARN_WEB = key("yarn.web", Format.URL, null);
  public static final Key YARN_WEB_PASSWORD = key("yarn.web.password", Format.TEXT, null);
  public static final Key YARN_WEB_TOKEN = key("yarn.web.token", Format.TEXT, null);

  public static final Key METASTORE = key("hive.metastore", Format.THRIFT, null);

  public static final Key KAFKA = key("kafka", Format.ADDRESSES, null);
  public static final Key KAFKA_USER = key("kafka.user", Format.TEXT, null);
  public static final Key KAFKA_PASSWORD = key("kafka.password", Format.TEXT, null);
  public static final Key CHECKPOINTS = key("checkpoints", Format.TEXT, null);

  public static final Key AZKABAN = key("azkaban", Format.URL, null);
  public static final Key AZKABAN_PASSWORD = key("azkaban.password", Format.TEXT, null);
  public static final Key AZKABAN_TOKEN = key("azkaban.token", Format.TEXT, null);

  private Keys() {}

  /** The keys by their names, sorted. */
  public static Map<String, Key> all() {
    return Collections.unmodifiableMap(ALL);
  }

  private static Key key(String suffix, Format format, @Nullable String fallback) {
    Key key = new Key(PREFIX + suffix, format, fallback);
    ALL.put(key.name(), key);
    return key;
  }
}
