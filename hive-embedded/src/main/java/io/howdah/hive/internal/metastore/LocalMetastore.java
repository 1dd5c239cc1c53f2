package io.howdah.hive.internal.metastore;

import io.howdah.HowdahException;
import io.howdah.internal.run.StackTraces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.PersistenceManagerProvider;
import org.jspecify.annotations.Nullable;

/**
 * The metastore inside this JVM. Hive keeps its connections in static fields, so there is one at a
 * time, which any number of sessions share. Thread-safe.
 */
public final class LocalMetastore {
  private static @Nullable LocalMetastore current;
  private static @Nullable String connectedTo;

  private final Path directory;
  private final Store store;
  private final String url;
  private int sessions;

  private LocalMetastore(Path directory, Store store) throws IOException, SQLException {
    this.directory = directory;
    this.store = store;
    this.url = store.open();
  }

  /** Opens the directory's metastore, or joins it. Each call needs one of {@link #release()}. */
  public static synchronized LocalMetastore acquire(Path directory, boolean temporary) {
    try {
      Path real = Files.createDirectories(directory).toRealPath();
      if (current == null) {
        Store store =
            temporary ? new MemoryStore(real) : new DirectoryStore(home(real), warehouse(real));
        current = new LocalMetastore(real, store);
        pointHiveAt(current.url);
      } else if (!current.directory.equals(real)) {
        throw new HowdahException(
            "Could not open a second local Hive: "
                + (current.store instanceof MemoryStore
                    ? "a temporary one"
                    : "the one in " + current.directory)
                + " is still open, and Hive allows one embedded metastore in a JVM at a time. Close"
                + " it first, or join it with EmbeddedHive.open(first.config()).");
      }
      current.sessions++;
      return current;
    } catch (IOException | SQLException e) {
      List<Throwable> causes = StackTraces.causes(e);
      throw new HowdahException(
          "Could not open the local Hive in " + directory + ": " + causes.get(causes.size() - 1),
          e);
    }
  }

  private static Path home(Path directory) {
    return directory.resolve("hive");
  }

  private static String warehouse(Path directory) {
    return new org.apache.hadoop.fs.Path(home(directory).resolve("warehouse").toFile().toURI())
        .toString()
        .replaceFirst("/$", "");
  }

  /** What a session needs to find this metastore, whatever else it was told. */
  public Map<String, String> settings() {
    return Map.of(
        "javax.jdo.option.ConnectionURL",
        url,
        "javax.jdo.option.ConnectionDriverName",
        "org.apache.derby.jdbc.EmbeddedDriver",
        "hive.metastore.uris",
        "",
        "metastore.thrift.uris",
        "",
        "hive.metastore.warehouse.dir",
        warehouse(directory),
        "metastore.warehouse.dir",
        warehouse(directory),

        // Hive has no .orm files, and DataNucleus would search the classpath for each class's.
        "datanucleus.metadata.supportORM",
        "false",
        // An embedded connection costs less than a pool, whose threads Hive would never stop.
        "datanucleus.connectionPoolingType",
        "None");
  }

  /** Makes Hive forget the metastore that it met last. It offers no call for that. */
  private static void pointHiveAt(String url) {
    if (connectedTo == null) {
      DataNucleusLog.forward();
    } else {
      // Hive creates the default database and roles only for a URL that is new to it.
      reset(HMSHandler.class.getName(), "currentUrl", null);
      if (!connectedTo.equals(url)) {
        disconnectHive();
      }
    }
    connectedTo = url;
  }

  private static void disconnectHive() {
    PersistenceManagerProvider.closePmfIfNeeded(false, true);
    PersistenceManagerProvider.closePmfIfNeeded(true, true);
    String transactions = "org.apache.hadoop.hive.metastore.txn.TxnHandler";
    Stream.of("connPool", "connPoolMutex", "connPoolCompactor")
        .forEach(pool -> reset(transactions, pool, null));
    reset(transactions, "initialized", false);
  }

  private static void reset(String type, String field, @Nullable Object value) {
    try {
      FieldUtils.writeDeclaredStaticField(Class.forName(type), field, value, true);
    } catch (ReflectiveOperationException e) {
      throw new HowdahException("This version of Hive cannot change its embedded metastore.", e);
    }
  }

  /** Closes the metastore, if this was its last session. */
  public void release() {
    synchronized (LocalMetastore.class) {
      if (--sessions > 0) {
        return;
      }
      current = null;
      try {
        if (store instanceof DirectoryStore) {
          // Another JVM may use the directory next, and then the ids that DataNucleus holds are
          // taken.
          disconnectHive();
        }
        store.close();
      } catch (IOException | SQLException e) {
        throw new HowdahException("Could not close the local Hive in " + directory + ": " + e, e);
      }
    }
  }
}
