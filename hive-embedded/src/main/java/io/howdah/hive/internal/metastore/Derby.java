package io.howdah.hive.internal.metastore;

import io.howdah.HowdahException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.derby.jdbc.EmbeddedDriver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The embedded database under a local metastore. */
public final class Derby {
  /** An empty metastore, which the build makes from Hive's schema. */
  static final String TEMPLATE = "metastore-template.zip";

  private static final Logger LOG = LoggerFactory.getLogger("org.apache.derby");
  private static final String LOG_METHOD = "derby.stream.error.method";
  private static final String SHUT_DOWN = "08006";

  private Derby() {}

  /** Derby calls this by name, for the log that would be {@code ./derby.log}. */
  public static Writer log() {
    return new Writer() {
      @Override
      public void write(char[] text, int start, int length) {
        if (LOG.isDebugEnabled()) {
          LOG.debug("{}", new String(text, start, length).strip());
        }
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  static Connection connect(String url) throws SQLException {
    return connect(EmbeddedDriver.class, url);
  }

  /** Derby takes its log from a system property only, which it reads once, as its engine starts. */
  static synchronized Connection connect(Class<? extends Driver> derby, String url)
      throws SQLException {
    boolean ours =
        System.getProperties().stringPropertyNames().stream()
            .noneMatch(name -> name.startsWith("derby.stream.error."));
    if (ours) {
      System.setProperty(LOG_METHOD, Derby.class.getName() + ".log");
    }
    try {
      return derby.getConstructor().newInstance().connect(url, new Properties());
    } catch (ReflectiveOperationException e) {
      throw new SQLException(e);
    } finally {
      if (ours) {
        System.clearProperty(LOG_METHOD);
      }
    }
  }

  static void shutDown(String url) throws SQLException {
    shutDown(EmbeddedDriver.class, url);
  }

  static void shutDown(Class<? extends Driver> derby, String url) throws SQLException {
    try {
      connect(derby, url + ";shutdown=true").close();
    } catch (SQLException e) {
      if (!SHUT_DOWN.equals(e.getSQLState())) {
        throw e;
      }
    }
  }

  static void update(Connection database, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = database.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  static List<String> column(Connection database, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (PreparedStatement statement = database.prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  static void unpackTemplate(Path folder) throws IOException {
    InputStream template = Derby.class.getResourceAsStream(TEMPLATE);
    if (template == null) {
      throw new HowdahException(
          TEMPLATE + " is missing from howdah-hive-embedded. Build that module with Maven once.");
    }
    try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(template))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        if (!entry.isDirectory()) {
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
  }
}
