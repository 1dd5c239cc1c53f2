package io.howdah.hadoop.internal;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Threads;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import io.howdah.internal.security.KerberosDiagnoses;
import java.io.EOFException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.util.List;

/** The failures of HDFS, YARN and containers that every engine on Hadoop meets. */
public final class HadoopDiagnoses {
  private static final String PORTS =
      "give howdah.hdfs the NameNode's RPC port (fs.defaultFS; often 8020 or 9000), and howdah.yarn the ResourceManager's (yarn.resourcemanager.address; 8032).";

  private static final DiagnosisTable OWN =
      new DiagnosisTable(
          row(
              "RPC response (?:has a length of \\d+|exceeds maximum data length|has invalid length)",
              "the port is that of a web server, not of Hadoop's RPC.",
              PORTS),
          row(
              "Unknown protocol: \\S*?(\\w+?)(?:PB)?\\b(?!\\.)",
              "the port belongs to another Hadoop service, which does not speak $1.",
              PORTS),
          row(
              "(?:SIMPLE authentication is not enabled\\. +Available|Client cannot authenticate via):\\[TOKEN]",
              "the port is the ResourceManager's scheduler port, which is for running applications.",
              PORTS),
          row(
              "SIMPLE authentication is not enabled",
              "the cluster demands Kerberos, and this client has not logged in with it.",
              KerberosDiagnoses.LOG_IN),
          row(
              "Server asks us to fall back to SIMPLE auth",
              "this client has logged in with Kerberos, and the server does not use it.",
              "check the address. If the login is only for Kafka or Livy, set hadoop.security.authentication=simple."),
          row(
              "Server has invalid Kerberos principal: ([^,]+), expecting: jhs/\\S+@REALM\\.TLD",
              "the history server is $1, and the config does not name its principal.",
              "if that server is yours, set mapreduce.jobhistory.principal=$1."),
          row(
              "Server has invalid Kerberos principal: ([^,]+), (?:expecting|doesn't match the pattern): ([^\\s\\]]+)",
              "the server is $1, and the config expects $2.",
              "if that server is yours, correct its principal in the config, or address it by the host name in its principal."),
          row(
              "SaslException\\): GSS initiate failed",
              "the server refuses this client's ticket, and tells only its own log why.",
              "check that the server's clock is within five minutes of this machine's, that its keytab is current, and that krb5.conf names its KDC."),
          row(
              "UnknownHostException: (?:Invalid host name: .*?destination host is: \")?([\\w.-]+)",
              "the name $1 does not resolve on this machine.",
              "correct the name, or add it to your DNS or hosts file."),
          row(
              "to (\\S+) failed on (?:connection|socket timeout) exception",
              "nothing answers at $1.",
              "check that the server is running, and that howdah.hdfs and howdah.yarn name it."),
          row(
              "is not supported in state standby",
              "the NameNode stands by, and no active one was found.",
              "try again once one is active. To follow a failover, name the name service and give the cluster's site files, in howdah.site."),
          row(
              "(?:Name node|NameNode) is in safe mode",
              "HDFS is in safe mode, so nothing can be written.",
              "wait for the DataNodes to report, or have an admin run: hdfs dfsadmin -safemode leave"),
          row(
              "User: ([^\\s/@]+)\\S* is not allowed to impersonate (\\S+)",
              "the cluster does not let $1 act for $2.",
              "have an admin set hadoop.proxyuser.$1.hosts and .groups in core-site.xml, or log in as $2."),
          row(
              "Permission denied: user=([^,]+), access=(\\w+), inode=\"([^\"]*)\"",
              "HDFS does not give the user $1 $2 access to $3.",
              "log in as someone who has it (howdah.user, or the Kerberos principal), choose another path, or have the owner grant it."),
          row(
              "could only be (?:written|replicated) to 0 .*?There are 0 datanode",
              "the cluster has no live DataNode.",
              "start the DataNodes, and read their logs if they do not stay up."),
          row(
              "could only be (?:written|replicated) to 0 .*? and [1-9]\\d* node\\(s\\) are excluded|BlockMissingException|Could not obtain block",
              "the NameNode answers, but this client can reach no DataNode that it needs.",
              "open the DataNodes' transfer port (9866; 50010 on Hadoop 2) to this machine. yarn.check() lists their addresses."),
          row(
              "could only be (?:written|replicated) to 0",
              "no DataNode has room for the block.",
              "free some space, or lower dfs.datanode.du.reserved."),
          row(
              "(?:NS|DS)QuotaExceededException|quota .*? is exceeded",
              "a quota in HDFS is used up.",
              "delete files, or have an admin raise the quota."),
          row(
              "(?:to unknown queue|non-leaf queue|[Uu]nknown queue) ?: ?(\\S+)",
              "YARN has no leaf queue named $1.",
              "name a queue that exists. yarn.check() lists them."),
          row(
              "Invalid resource request.*?(?:Requested resource=<memory:|requestedMemory=)(\\d+).*?(?:maximum allowed allocation=<memory:|maxMemory=)(\\d+)",
              "the application master asks for $1 MB, and YARN grants at most $2 MB.",
              "lower yarn.app.mapreduce.am.resource.mb, or have an admin raise yarn.scheduler.maximum-allocation-mb."),
          row(
              "(MAP|REDUCE) capability required is more than the supported max container capability|required (MAP|REDUCE) capability is more than the supported max",
              "a task asks for a larger container than YARN grants.",
              "lower mapreduce.map.memory.mb or mapreduce.reduce.memory.mb, or have an admin raise yarn.scheduler.maximum-allocation-mb."),
          row(
              "Could not find or load main class \\S*MRAppMaster",
              "MapReduce's own jars are not on the containers' classpath.",
              "set mapreduce.application.classpath to what `hadoop classpath` prints on a node, with commas."),
          row(
              "UnsupportedClassVersionError:? .*",
              "the cluster's Java is older than your classes.",
              "compile the job with --release set to the cluster's Java (class version 52 is Java 8, 55 is 11), and use libraries built for it."),
          row(
              "beyond (?:the )?'?(?i:physical)'? memory limit",
              "YARN killed a container that used more memory than it had asked for.",
              "raise mapreduce.map.memory.mb or mapreduce.reduce.memory.mb, and keep the heap (-Xmx) at about 80% of it."),
          row(
              "beyond (?:the )?'?(?i:virtual)'? memory limit",
              "YARN killed a container for its virtual memory, of which a JVM reserves a lot.",
              "raise the container's memory, or have an admin set yarn.nodemanager.vmem-check-enabled=false."),
          row(
              "Java heap space|GC overhead limit exceeded",
              "a task ran out of heap.",
              "raise mapreduce.map.memory.mb or mapreduce.reduce.memory.mb (and -Xmx in the java.opts, if you set it), or hold less in memory."),
          row(
              "(?:ClassNotFoundException: (?:Class )?|NoClassDefFoundError: (?!Could not initialize))([\\w.$/]+)",
              "the class $1 is not on the job's classpath.",
              "ship the jar that holds it, with Packaging.include or howdah.ship.include. The job's shipment says what was left behind, and why. If it was missing in this JVM, add the dependency to your project."),
          row(
              "(?:NoSuchMethodError|NoSuchFieldError|AbstractMethodError):? .*",
              "the job ran with another version of a library than it was compiled against.",
              "make your build agree on one version of that library and ship it. If it is Hadoop's own, compile against the cluster's version."));

  public static final DiagnosisTable TABLE = KerberosDiagnoses.TABLE.then(OWN);

  private HadoopDiagnoses() {}

  /** Howdah's exception for one of Hadoop's. The action completes "Could not". */
  public static HowdahException explain(String action, Exception failure) {
    List<Throwable> causes = StackTraces.causes(failure);
    for (Throwable cause : causes) {
      if (cause instanceof HowdahException ours) {
        return ours;
      }
    }
    if (Thread.currentThread().isInterrupted()
        || causes.stream()
            .anyMatch(
                cause ->
                    cause instanceof InterruptedException
                        || cause instanceof ClosedByInterruptException
                        || cause.getClass() == InterruptedIOException.class)) {
      return Threads.interrupted(failure);
    }
    HowdahException explained = TABLE.explain(action, failure);
    return causes.stream().anyMatch(HadoopDiagnoses::isOutage)
        ? new UnreachableException(String.valueOf(explained.getMessage()), failure)
        : explained;
  }

  private static boolean isOutage(Throwable cause) {
    return cause instanceof SocketException
        || cause instanceof SocketTimeoutException
        || cause instanceof UnknownHostException
        || cause instanceof EOFException
        || cause
            .toString()
            .matches(
                "(?s).*(StandbyException|RetriableException|SafeModeException|BlockMissingException|Connection reset|Broken pipe).*");
  }
}
