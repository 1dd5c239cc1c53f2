package io.howdah.streaming.internal.spark;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Identity;
import io.howdah.internal.Folders;
import io.howdah.internal.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.kafka010.producer.InternalKafkaProducerPool$;
import org.jspecify.annotations.Nullable;

/** The JVM's one Spark context, which stops when its last user has closed. Thread-safe. */
final class SharedContext {
  private static @Nullable SharedContext current;

  private final SparkSettings settings;
  private final Path scratch = Folders.temporary("spark");

  /** Null under spark-submit, whose user holds the tokens for the cluster. */
  private final @Nullable Identity identity;

  private final SparkSession root;
  private int users;

  private SharedContext(ClusterConfig config) {
    settings = new SparkSettings(config);
    // Its constructor sets Hadoop's security mode from the classpath, so that must come first.
    SparkHadoopUtil.get();
    try {
      identity = Session.isSubmitted() ? null : Identity.of(config, Configurations.from(config));
    } catch (RuntimeException e) {
      Folders.delete(scratch);
      throw e;
    }
    try {
      root = call(this::start);
    } catch (Exception e) {
      cleanUp();
      throw StreamDiagnoses.explain("start Spark", e);
    }
  }

  static synchronized SharedContext acquire(ClusterConfig config) {
    Problems problems = new Problems("The config");
    if (current == null || current.root.sparkContext().isStopped()) {
      problems.addIf(
          SparkContext$.MODULE$.getActive().isDefined(),
          "it cannot be applied, since this JVM has a Spark context already. Pass that session to Streaming.open(config, spark).");
      problems.throwIfAny();
      current = new SharedContext(config);
    }
    Set<String> conflicts = current.settings.conflictsWith(new SparkSettings(config));
    problems.addIf(
        !conflicts.isEmpty(),
        "a JVM has one Spark context, and an open Streaming started it with other values of "
            + conflicts
            + ". Close that one first, or give both the same values.");
    problems.throwIfAny();
    current.users++;
    return current;
  }

  private SparkSession start() throws IOException {
    SparkConf conf = settings.forContext(scratch);
    Configuration hadoop = settings.hadoop();
    SparkContext context = new SparkContext(conf);
    try {
      SparkSettings.apply(hadoop, context);
      return SparkSession.builder().sparkContext(context).getOrCreate();
    } catch (RuntimeException e) {
      context.stop();
      throw e;
    }
  }

  SparkSession newSession(ClusterConfig config) {
    SparkSession session = root.newSession();
    new SparkSettings(config).forSession().forEach(session.conf()::set);
    return session;
  }

  <T> T call(Callable<T> work) throws Exception {
    return identity == null ? work.call() : identity.call(work);
  }

  void release() {
    synchronized (SharedContext.class) {
      if (--users > 0) {
        return;
      }
      try {
        if (!root.sparkContext().isStopped()) {
          // Spark keeps these in static fields, with their threads, until the JVM ends.
          StateStore.stop();
          InternalKafkaProducerPool$.MODULE$.reset();
          root.stop();
        }
      } finally {
        cleanUp();
      }
    }
  }

  private void cleanUp() {
    if (identity != null) {
      identity.close();
    }
    Folders.delete(scratch);
  }
}
