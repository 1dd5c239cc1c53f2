package io.howdah.hive.internal.metastore;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.security.KerberosDiagnoses;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.thrift.TException;

/** Asks a Thrift metastore who it is. Hive's own client would try for minutes, and not say why. */
public final class RemoteMetastore {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final DiagnosisTable REFUSALS =
      new DiagnosisTable(
              row(
                  // Thrift drops the cause.
                  "TTransportException: GSS initiate failed",
                  "the KDC gives no ticket for the metastore, most often because it does not know the principal.",
                  "copy hive.metastore.kerberos.principal from the cluster's hive-site.xml, and address the metastore by its full host name. If both are right, check this machine's clock."),
              row(
                  "Peer indicated failure: .*",
                  "the metastore refuses this client's ticket, and tells only its own log why.",
                  "check hive.metastore.kerberos.principal, and that the metastore's clock is within five minutes of this machine's."))
          .then(KerberosDiagnoses.TABLE);

  private RemoteMetastore() {}

  /** The metastore's URIs, or empty text. */
  public static String address(Configuration conf) {
    return MetastoreConf.getVar(conf, ConfVars.THRIFT_URIS).strip();
  }

  /** Returns only if the metastore answers, and is of a version that this client can use. */
  public static void check(Configuration session, Duration timeout) {
    Configuration conf = new Configuration(session);
    long millis = Collections.min(List.of(timeout, PATIENCE)).toMillis();
    MetastoreConf.setTimeVar(conf, ConfVars.CLIENT_SOCKET_TIMEOUT, millis, TimeUnit.MILLISECONDS);
    MetastoreConf.setTimeVar(
        conf, ConfVars.CLIENT_CONNECTION_TIMEOUT, millis, TimeUnit.MILLISECONDS);
    MetastoreConf.setTimeVar(conf, ConfVars.CLIENT_CONNECT_RETRY_DELAY, 0, TimeUnit.SECONDS);
    MetastoreConf.setLongVar(conf, ConfVars.THRIFT_CONNECTION_RETRIES, 1);
    MetastoreConf.setBoolVar(conf, ConfVars.EXECUTE_SET_UGI, false);
    String version;
    try {
      version = version(conf);
    } catch (TException e) {
      Optional<Diagnosis> refusal = REFUSALS.find(e);
      if (refusal.isPresent()) {
        throw new HowdahException(DiagnosisTable.message(action(conf), refusal.get()), e);
      }
      Diagnosis diagnosis =
          Diagnosis.of(
              "no Hive metastore answers there.",
              e.toString().lines().findFirst().orElse(""),
              "check that it is running, and that "
                  + Keys.METASTORE.name()
                  + " names its Thrift port (often 9083), not HiveServer2's. "
                  + saslHint(conf));
      throw new UnreachableException(DiagnosisTable.message(action(conf), diagnosis), e);
    }
    if (!version.startsWith("4.")) {
      Diagnosis diagnosis =
          Diagnosis.of(
              "it is of another version than this client, which is Hive 4.0.",
              "it reports version " + version,
              "use a Hive 4 metastore. Older ones lack the calls that Hive 4 makes.");
      throw new HowdahException(DiagnosisTable.message(action(conf), diagnosis));
    }
  }

  private static String version(Configuration conf) throws TException {
    HiveMetaStoreClient client = new HiveMetaStoreClient(conf, null, false);
    try {
      return client.getServerVersion();
    } finally {
      // Closing the client itself would first wait once more for a silent server.
      client.getTTransport().close();
      client.close();
    }
  }

  /** Either side just hangs up on, or waits for, a peer that disagrees about SASL. */
  private static String saslHint(Configuration conf) {
    return MetastoreConf.getBoolVar(conf, ConfVars.USE_THRIFT_SASL)
        ? "If it does not use Kerberos, set hive.metastore.sasl.enabled=false."
        : "If it demands Kerberos, " + KerberosDiagnoses.LOG_IN;
  }

  private static String action(Configuration conf) {
    return "use the metastore at " + address(conf);
  }
}
