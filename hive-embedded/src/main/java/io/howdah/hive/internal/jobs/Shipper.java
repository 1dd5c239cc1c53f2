package io.howdah.hive.internal.jobs;

import io.howdah.HowdahException;
import io.howdah.Packaging;
import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.Hadoop;
import io.howdah.hadoop.internal.HadoopStore;
import io.howdah.hive.internal.EmbeddedState;
import io.howdah.internal.Problems;
import io.howdah.internal.Threads;
import io.howdah.internal.pack.Bundle;
import io.howdah.internal.pack.ClasspathPackager;
import io.howdah.internal.pack.Target;
import io.howdah.internal.stage.Stage;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.QueryPlan;

/** Puts on the stage what a query needs on nodes that have only Hadoop. Thread-safe. */
public final class Shipper {
  private static final String HIVE_EXEC = "org/apache/hadoop/hive/ql/exec/Utilities";

  /** One class from each jar that Hive's tasks expect Hadoop to have, and that newer ones lack. */
  private static final List<String> HIVE_NEEDS =
      List.of("org/apache/commons/collections/CollectionUtils");

  /** One class from each jar of Tez, and of what it needs beyond Hadoop. */
  private static final List<String> TEZ =
      List.of(
          "org/apache/tez/dag/api/DAG",
          "org/apache/tez/common/TezUtilsInternal",
          "org/apache/tez/dag/app/DAGAppMaster",
          "org/apache/tez/mapreduce/input/MRInput",
          "org/apache/tez/runtime/task/TezChild",
          "org/apache/tez/runtime/library/api/KeyValueReader",
          "org/apache/tez/hadoop/shim/HadoopShim",
          "org/roaringbitmap/RoaringBitmap",
          "org/apache/commons/collections4/BidiMap",
          "org/apache/commons/lang/StringUtils",
          "org/apache/commons/lang3/StringUtils",
          "com/google/protobuf/Message",
          "org/asynchttpclient/AsyncHttpClient",
          "org/asynchttpclient/netty/util/ByteBufUtils");

  private static final Target CLUSTER =
      new Target(List.of("hadoop.provides", "hive.provides"), Target.LOGGING, false);

  /** How long staged files are used without telling the stage, which sweeps unused ones. */
  private static final Duration RENEWAL = Duration.ofMinutes(10);

  private final Hadoop hadoop;
  private final Packaging packaging;
  private final ClassLoader callers;
  private final Map<Collection<String>, List<String>> staged = new HashMap<>();
  private long renewed = System.nanoTime();

  public Shipper(Hadoop hadoop, Packaging packaging, ClassLoader callers) {
    this.hadoop = hadoop;
    this.packaging = packaging;
    this.callers = callers;
  }

  List<String> forMapReduce(QueryPlan plan, EmbeddedState state) {
    List<String> jars = new ArrayList<>(forTez(plan, state));
    jars.addAll(libraries(List.of(HIVE_EXEC)));
    return jars.stream().distinct().toList();
  }

  /** Hive itself sends hive-exec with a Tez job. */
  List<String> forTez(QueryPlan plan, EmbeddedState state) {
    Problems problems = new Problems("The config");
    Configurations.requireYarn(hadoop.config(), state.getConf(), problems);
    problems.throwIfAny();
    List<String> jars = new ArrayList<>(libraries(HIVE_NEEDS));
    Set<String> own = CallersClasses.in(plan, state, callers);
    if (!own.isEmpty()
        || !packaging.includedPaths().isEmpty()
        || !packaging.includedPatterns().isEmpty()) {
      jars.addAll(
          once(
              own,
              () -> {
                try (Bundle bundle =
                    ClasspathPackager.pack(hadoop.config(), CLUSTER, packaging, callers, own)) {
                  return put(bundle.files());
                }
              }));
    }
    return jars;
  }

  List<String> tezItself() {
    return libraries(TEZ);
  }

  private List<String> libraries(List<String> classes) {
    return once(classes, () -> put(classes.stream().map(Shipper::jarOf).distinct().toList()));
  }

  private synchronized List<String> once(
      Collection<String> classes, Supplier<List<String>> staging) {
    if (Threads.since(renewed).compareTo(RENEWAL) > 0) {
      staged.clear();
      renewed = System.nanoTime();
    }
    return staged.computeIfAbsent(classes, missing -> staging.get());
  }

  private List<String> put(List<Path> files) {
    Stage stage = new Stage(new HadoopStore(hadoop, "hive"), hadoop.config());
    List<String> uris =
        stage.put("hive", files).stream().map(file -> file.uri().toString()).toList();
    stage.sweepIfDue(holder -> false);
    return uris;
  }

  /** The class's own jar, and not the old copy in hive-exec if there is another. */
  private static Path jarOf(String type) {
    try {
      List<Path> jars = new ArrayList<>();
      for (URL url :
          Collections.list(Shipper.class.getClassLoader().getResources(type + ".class"))) {
        if (url.openConnection() instanceof JarURLConnection jar
            && jar.getJarFileURL().getProtocol().equals("file")) {
          jars.add(Path.of(jar.getJarFileURL().toURI()));
        }
      }
      return jars.stream()
          .min(Comparator.comparing(jar -> jar.getFileName().toString().startsWith("hive-exec")))
          .orElseThrow(
              () ->
                  new HowdahException(
                      "The cluster needs the jar with "
                          + type
                          + ", and the classpath has it in no plain jar file."));
    } catch (IOException | URISyntaxException e) {
      throw new HowdahException("Could not find the jar with " + type + ": " + e, e);
    }
  }
}
