package io.howdah.hive.internal.metastore;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.DiagnosisTable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.thrift.TException;

/** Asks a Thrift metastore who it is. Hive's own client would try for minutes, and not say why. */
public final class RemoteMetastore {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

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
      Diagnosis diagnosis =
          Diagnosis.of(
              "no Hive metastore answers there.",
              e.toString().lines().findFirst().orElse(""),
              "check that it is running, and that "
                  + Keys.METASTORE.name()
                  + " names its Thrift port (often 9083), not HiveServer2's.");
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

  private static String action(Configuration conf) {
    return "use the metastore at " + address(conf);
  }
}
