package io.howdah.hive.internal.metastore;

import java.io.IOException;
import java.sql.SQLException;

/** Where a local metastore keeps its database. */
interface Store {
  /** Makes the database ready, and returns its JDBC URL. */
  String open() throws IOException, SQLException;

  void close() throws IOException, SQLException;
}
