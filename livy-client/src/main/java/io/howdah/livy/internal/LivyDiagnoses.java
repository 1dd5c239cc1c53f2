package io.howdah.livy.internal;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Secrets;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.DiagnosisTable;
import java.util.Optional;

/** The known reasons why Livy refuses a batch, and why a batch fails. */
final class LivyDiagnoses {
  private static final DiagnosisTable REFUSALS =
      new DiagnosisTable(
          row(
              "Local path (.*) cannot be added to user sessions",
              "Livy may not read $1 from its own disk.",
              "have an admin add its folder to livy.file.local-dir-whitelist in livy.conf. If the file is on this machine, pass it as a java.nio.file.Path; if it is in HDFS, start it with hdfs://."),
          row(
              "Blacklisted configuration values in session config: (.*(?:submit\\.deployMode|allowCustomClasspath).*)",
              "Livy does not let a batch set $1.",
              "leave it out: livy.spark.deploy-mode in livy.conf decides. Or have an admin remove it from spark-blacklist.conf and, from Livy 0.8 on, set livy.server.session.allow-custom-classpath=true in livy.conf."),
          row(
              "Blacklisted configuration values in session config: (.*)",
              "Livy does not let a batch set $1.",
              "leave it out of conf and of the shared config, or have an admin remove it from spark-blacklist.conf."),
          row(
              "too many sessions are being created",
              "Livy runs as many spark-submit processes as it may.",
              "submit it again later, or have an admin raise livy.server.session.max-creation in livy.conf."),
          row(
              "User '(.*)' not allowed to impersonate '(?:Some\\()?([^')]*)",
              "Livy does not let $1 act for $2.",
              "have an admin add $1 to livy.superusers in livy.conf."),
          row(
              "Cannot run program",
              "Livy cannot start spark-submit.",
              "if the arguments or settings are very long, put them in a file. Otherwise have an admin check SPARK_HOME in livy-env.sh."),
          row(
              "Missing Required Header for CSRF",
              "the header X-Requested-By did not reach Livy.",
              "have the proxy before Livy pass it on."));

  static final DiagnosisTable FAILURES =
      new DiagnosisTable(
          row(
              // The second is the master's usual port hanging up on REST. For a proxy user,
              // spark-submit stops there.
              "should be boolean, but was "
                  + BatchRequest.NEEDS_MASTER
                  + "|SubmitRestConnectionException: Unable to connect(?s:.*?)\\nCaused by: java\\.net\\.SocketException",
              "Livy submits to a standalone master in cluster mode, where only the master knows how a driver ends. Nothing was started.",
              "set howdah.spark.web to the master's web address, like http://master:8080."),
          row(
              "Permission denied: user=([^,]+), access=\\w+, inode=\"([^\"]*\\.howdah[^\"]*|[^\"]*/livy(?:/files[^\"]*)?)\"",
              "the batch runs as $1, who may not read the stage.",
              "set howdah.livy.user=$1, so that this user alone is given read access."),
          row(
              "Permission denied: user=([^,]+), access=(\\w+), inode=\"([^\"]*)\"",
              "HDFS does not give the user $1 $2 access to $3.",
              "have the owner grant it, or run the batch as another user. If the stage is below it, set howdah.livy.user=$1."),
          row(
              "User: (\\S+) is not allowed to impersonate (\\S+)",
              "the cluster does not let Livy's user $1 act for $2.",
              "have an admin set hadoop.proxyuser.$1.hosts and .groups in core-site.xml."),
          row(
              "Local jar (\\S*/livy/files/\\S+) does not exist|FileNotFoundException: .*?(?:file:)?(/\\S*/livy/files/\\S+)",
              "Spark cannot read the staged file $1$2.",
              "Livy must see a stage directory under the same path as you do. If it runs as another user, set howdah.livy.user."),
          row(
              "File does not exist: (.+)|File (.+) does not exist|Local jar (.+) does not exist|Path does not exist: (.+?)\\.?$",
              "the file $1$2$3$4 does not exist.",
              "correct the path. A String names a file that the cluster can read; pass one of yours as a java.nio.file.Path."),
          row(
              "module java\\.base does not (?:export|\"opens) ([\\w.]+)",
              "the JVM has not opened $1, which Spark needs on Java 17.",
              "add --add-opens=java.base/$1=ALL-UNNAMED to spark.driver.extraJavaOptions. Spark does not do that for a driver on a standalone cluster."),
          row(
              "UnsupportedClassVersionError",
              "the cluster's Java is older than your classes.",
              "compile the job with --release set to the cluster's Java (class version 52 is Java 8, 55 is 11). A job that calls Howdah needs Java 17."),
          row(
              "Failed to load class ([\\w.$]*\\w)|(?:ClassNotFoundException: |NoClassDefFoundError: (?!Could not initialize))([\\w.$/]+)",
              "the class $1$2 is not on the batch's classpath.",
              "check className, or add the jar that holds it with jars(...) or Packaging.include. livy.shipment(batch) says what was left behind, and why."),
          row(
              "No main class set in JAR|Failed to get main class in JAR",
              "the batch names no class, and none could be read from its jar.",
              "set className(...), and check that the file exists."),
          row(
              "NoSuchMethodError|NoSuchFieldError|AbstractMethodError",
              "the job ran with another version of a library than it was compiled against.",
              "compile against the cluster's Spark and Scala. For a library that Spark has too, ship yours with Packaging.include, and set spark.driver.userClassPathFirst and spark.executor.userClassPathFirst."),
          row(
              "(?:to unknown queue|non-leaf queue) ?: ?(\\S+)",
              "YARN has no leaf queue named $1.",
              "name a queue that exists."),
          row(
              "Required (executor|AM) memory .* is above the max threshold \\((\\d+) MB\\)",
              "the $1 asks for more memory than the $2 MB that YARN grants.",
              "lower executorMemory or driverMemory, or have an admin raise yarn.scheduler.maximum-allocation-mb."),
          row(
              "Java heap space|GC overhead limit exceeded",
              "the driver or an executor ran out of heap.",
              "raise driverMemory or executorMemory, or hold less in memory."));

  private LivyDiagnoses() {}

  static HowdahException refusal(String batch, Http.Reply reply, Endpoint livy) {
    Optional<String> message =
        LivyApi.message(reply).map(text -> text.replaceFirst("^Rejected, Reason: ", ""));
    return REFUSALS
        .find(message.orElseGet(() -> reply.body().replaceAll("<[^>]*>", "\n")))
        .or(
            () ->
                message.map(
                    text ->
                        Diagnosis.of(
                            "Livy refused it.",
                            Secrets.mask(text),
                            "correct what Livy names; its own log has more.")))
        .map(
            diagnosis ->
                new HowdahException(
                    DiagnosisTable.message("submit batch \"" + batch + "\"", diagnosis)))
        .orElseGet(() -> livy.failure(reply));
  }
}
