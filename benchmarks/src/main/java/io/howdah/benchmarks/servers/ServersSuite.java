package io.howdah.benchmarks.servers;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Threads;
import io.howdah.internal.security.KerberosLogin;
import io.howdah.livy.Livy;
import io.howdah.streaming.Kafka;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.net.URI;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/**
 * The testkit's start of a server, until its first answer, beside a start by hand. The parts are
 * {@code kafka}, {@code livy}, {@code metastore} and {@code kdc}.
 */
public final class ServersSuite implements Suite {
  private interface Start {
    ClusterConfig of(StockServer server) throws Exception;
  }

  private interface Question {
    Object ask(ClusterConfig cluster) throws Exception;
  }

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    if (wanted.test("kafka")) {
      compare(
          report,
          "start Kafka",
          MiniService.KAFKA,
          "`kafka-storage format`, then the broker",
          StockServer::kafka,
          ServersSuite::topics);
    }
    if (wanted.test("livy")) {
      compare(
          report,
          "start Livy",
          MiniService.LIVY,
          "`LivyServer`",
          StockServer::livy,
          ServersSuite::batches);
    }
    if (wanted.test("metastore")) {
      compare(
          report,
          "start a metastore, with HDFS and the whole schema",
          MiniService.METASTORE,
          "`HiveMetaStore`, with neither",
          StockServer::metastore,
          ServersSuite::databases);
    }
    if (wanted.test("kdc")) {
      compare(
          report,
          "start a KDC",
          MiniService.KERBEROS,
          "`SimpleKdcServer`",
          StockServer::kdc,
          ServersSuite::login);
    }
  }

  private static void compare(
      Report report, String work, MiniService service, String peer, Start start, Question first)
      throws Exception {
    Side howdah =
        new Side(
            "Howdah",
            () -> {
              long begun = System.nanoTime();
              try (MiniCluster mini = MiniCluster.start(service)) {
                Object answer = first.ask(mini.config());
                return new Side.Sample(Threads.since(begun), answer);
              }
            });
    Side stock =
        new Side(
            peer,
            () -> {
              try (StockServer server = new StockServer()) {
                return Side.time(() -> first.ask(start.of(server)));
              }
            });
    // Downloads the jars, and loads the client.
    howdah.attempt().call();
    report.par(work, 0, 5, howdah, stock);
  }

  private static Object login(ClusterConfig cluster) {
    try (KerberosLogin login = KerberosLogin.open(cluster)) {
      return login.user();
    }
  }

  private static Object topics(ClusterConfig cluster) {
    try (Kafka kafka = Kafka.connect(cluster)) {
      return kafka.topics();
    }
  }

  private static Object batches(ClusterConfig cluster) {
    try (Livy livy = Livy.connect(cluster)) {
      return livy.batches();
    }
  }

  private static Object databases(ClusterConfig cluster) throws TException {
    URI uri = URI.create(cluster.get("howdah.hive.metastore").orElseThrow());
    try (TSocket socket = new TSocket(uri.getHost(), uri.getPort(), 60_000)) {
      socket.open();
      return new ThriftHiveMetastore.Client(new TBinaryProtocol(socket)).get_all_databases();
    }
  }
}
