package io.howdah.hive.internal.metastore;

import io.howdah.internal.Folders;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/**
 * The metastore of a temporary Hive. One database in memory serves each in turn and is emptied in
 * between, because Derby and DataNucleus take seconds to prepare their statements for a new one.
 */
final class MemoryStore implements Store {
  private static final String URL = "jdbc:derby:memory:howdah-metastore";
  private static final String FOREIGN_KEY = "23503";

  /** The tables in which Hive's schema keeps its counters. They hold nothing of a user's. */
  private static final Set<String> KEPT =
      Set.of(
          "CTLGS",
          "NEXT_COMPACTION_QUEUE_ID",
          "NEXT_LOCK_ID",
          "NOTIFICATION_SEQUENCE",
          "SEQUENCE_TABLE",
          "TXNS",
          "TXN_LOCK_TBL",
          "VERSION");

  private static boolean created;

  private final Path directory;

  MemoryStore(Path directory) {
    this.directory = directory;
  }

  @Override
  public String open() throws IOException, SQLException {
    if (created) {
      try (Connection database = Derby.connect(URL)) {
        empty(database);
      }
    } else {
      create(directory.resolve("template"));
    }
    return URL;
  }

  private static void create(Path template) throws IOException, SQLException {
    Derby.unpackTemplate(template);
    Derby.connect(URL + ";createFrom=" + template).close();
    created = true;
  }

  /** A table that others still refer to goes to the end of the line. */
  private static void empty(Connection database) throws SQLException {
    Deque<String> tables =
        new ArrayDeque<>(
            Derby.column(database, "select TABLENAME from SYS.SYSTABLES where TABLETYPE = 'T'"));
    tables.removeAll(KEPT);
    for (int refused = 0; !tables.isEmpty(); ) {
      String table = tables.remove();
      try {
        if (!Derby.column(database, "select 1 from \"" + table + "\" fetch first row only")
            .isEmpty()) {
          Derby.update(database, "delete from \"" + table + "\"");
        }
        refused = 0;
      } catch (SQLException e) {
        tables.add(table);
        if (!FOREIGN_KEY.equals(e.getSQLState()) || ++refused > tables.size()) {
          throw e;
        }
      }
    }
    Derby.update(database, "update CTLGS set LOCATION_URI = 'TBD'");
  }

  @Override
  public void close() {
    Folders.delete(directory);
  }
}
