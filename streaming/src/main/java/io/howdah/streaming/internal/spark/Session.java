package io.howdah.streaming.internal.spark;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Opens;
import io.howdah.internal.versions.NewJava;
import io.howdah.streaming.internal.Versions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One {@code Streaming}'s Spark session, whether Howdah made it or the caller did. */
public final class Session implements AutoCloseable {
  private static final Pattern OPENS = Pattern.compile("--add-opens=java\\.base/([\\w.]+)=");

  private final SparkSession spark;
  private final @Nullable SharedContext context;

  private Session(SparkSession spark, @Nullable SharedContext context) {
    this.spark = spark;
    this.context = context;
  }

  public static Session open(ClusterConfig config, @Nullable SparkSession callers) {
    Versions.requireForSpark(isSubmitted());
    Opens.require(config, "Spark", Session.class, packagesToOpen());
    if (callers != null) {
      return new Session(callers, null);
    }
    if (!FileSystem.getDefaultUri(Configurations.from(config)).getScheme().equals("file")) {
      NewJava.refuseOnCluster("Spark with HDFS", "a config that names no HDFS");
    }
    SharedContext context = SharedContext.acquire(config);
    try {
      return new Session(context.newSession(config), context);
    } catch (RuntimeException e) {
      context.release();
      throw StreamDiagnoses.explain("set up a Spark session", e);
    }
  }

  /** Those that spark-submit opens, and this JDK has. Spark needs some only to report an error. */
  private static List<String> packagesToOpen() {
    return OPENS
        .matcher(JavaModuleOptions.defaultModuleOptions())
        .results()
        .map(flag -> flag.group(1))
        .filter(Object.class.getModule().getPackages()::contains)
        .toList();
  }

  /** Whether spark-submit started this JVM. It passes its settings as system properties. */
  static boolean isSubmitted() {
    return System.getProperty("spark.submit.deployMode") != null;
  }

  public SparkSession spark() {
    return spark;
  }

  /** Whether tasks run in this JVM. */
  public boolean isLocal() {
    return spark.sparkContext().isLocal();
  }

  /**
   * Runs as Spark's user. Threads that the work starts, such as a query's, stay that user.
   *
   * @param action completes "Could not"
   */
  public <T> T call(String action, Callable<T> work) {
    try {
      return context == null ? work.call() : context.call(work);
    } catch (Exception e) {
      throw StreamDiagnoses.explain(action, e);
    }
  }

  @Override
  public void close() {
    if (context != null) {
      context.release();
    }
  }
}
