package io.howdah.testkit.internal;

import io.howdah.HowdahException;
import io.howdah.internal.versions.NewJava;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JDK on which the servers run. */
public final class ServerJava {
  private static final String VARIABLE = "MINI_CLUSTER_JAVA_HOME";
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(?:1\\.)?(\\d+)");

  private ServerJava() {}

  /** The one that the environment names, or else this JVM's. */
  public static Path home() {
    String named = System.getenv().getOrDefault(VARIABLE, "").strip();
    return Path.of(named.isEmpty() ? System.getProperty("java.home") : named);
  }

  /** Refuses the services that would start on their JDK, and then fail every job. */
  static void check(Plan plan) {
    String orElse = "set " + VARIABLE + " to such a JDK for the servers alone";
    if (plan.has(MiniService.LIVY)) {
      NewJava.refuse(
          version(home()),
          "The mini cluster's Livy",
          "the Hadoop client in Spark 3.5 cannot log in",
          orElse);
    }
    if (plan.has(MiniService.KERBEROS) && plan.has(MiniService.HDFS)) {
      NewJava.refuse(
          version(plan.hadoopJavaHome()),
          "The mini cluster's Hadoop with Kerberos",
          "its threads lose their login",
          orElse);
    }
  }

  /** Only a JDK before 9 can lack the file that names its version. */
  static int version(Path javaHome) {
    Path release = javaHome.resolve("release");
    try {
      Matcher version = VERSION.matcher(Files.exists(release) ? Files.readString(release) : "");
      return version.find() ? Integer.parseInt(version.group(1)) : 8;
    } catch (IOException e) {
      throw new HowdahException("Could not read " + release + ": " + e, e);
    }
  }
}
