package io.howdah.hive.internal;

import io.howdah.ClusterConfig;
import io.howdah.hadoop.internal.Opens;
import io.howdah.hive.internal.jobs.Stages;
import io.howdah.internal.Threads;
import io.howdah.internal.versions.VersionCheck;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is done once in a JVM. The planner's classes load while the first metastore starts. */
public final class Startup {
  /** Hive copies each plan with Kryo, which reads the private fields of whatever a UDF holds. */
  public static final List<String> OPENS =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.reflect",
          "java.math",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.time.format",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.regex");

  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);
  private static @Nullable CompletableFuture<Void> loaded;

  private Startup() {}

  /**
   * Wait for the result before running a statement: two threads that initialize Hive's and
   * Calcite's classes from different ends can deadlock.
   */
  static synchronized Future<Void> begin(ClusterConfig config) {
    Opens.require(config, "Hive", HiveConf.class, OPENS);
    if (loaded == null) {
      checkVersions();
      loaded =
          CompletableFuture.runAsync(
              Startup::load, task -> Threads.named("hive-startup").newThread(task).start());
    }
    return loaded;
  }

  private static void checkVersions() {
    String hive = "hive-(cli|exec|common|serde|metastore|standalone-metastore-.*)";
    String fix =
        "Give every org.apache.hive artifact the version that howdah-hive-embedded brings.";
    VersionCheck.ofClasspath()
        .oneHadoop()
        .atLeast(hive, "4.0", fix)
        .before(hive, "4.1", fix)
        .require();
  }

  private static void load() {
    // HiveConf and its ConfVars need each other, so both threads come to them by this one door.
    HiveSettings.loadDefaults();
    try {
      new ParseDriver().parse("select a, count(*) from t where b > 1 group by a");
    } catch (ParseException e) {
      LOG.debug("The parser was not warmed up", e);
    }
    FunctionRegistry.getFunctionNames();
    Stages.install();
    CalcitePlanner.warmup();
    // The first two scan hive-exec for their subclasses, and the last builds the planner's rules.
    for (Class<?> slow :
        List.of(DDLSemanticAnalyzerFactory.class, DDLTask.class, CoreRules.class)) {
      try {
        Class.forName(slow.getName());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
