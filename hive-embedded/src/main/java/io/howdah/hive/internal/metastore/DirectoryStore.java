package io.howdah.hive.internal.metastore;

import io.howdah.HowdahException;
import io.howdah.internal.Folders;
import io.howdah.internal.Utf8;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metastore that stays, in the folder {@code hive} of a local config's directory.
 *
 * <p>This is a stored format, which every later release must open. Format 1 is: {@code format}, a
 * text file with that number; {@code metastore}, a Derby 10.14 database with Hive's schema 4.0.0;
 * {@code warehouse}, the tables' files; and {@code lock}, which the JVM that uses them holds.
 */
final class DirectoryStore implements Store {
  private static final String FORMAT = "1";

  /** The columns in which Hive keeps a full path. */
  private static final List<String> LOCATIONS =
      List.of(
          "CTLGS.LOCATION_URI",
          "DBS.DB_LOCATION_URI",
          "DBS.DB_MANAGED_LOCATION_URI",
          "SDS.LOCATION",
          "SKEWED_COL_VALUE_LOC_MAP.LOCATION");

  private final Path home;
  private final Path database;
  private final String warehouse;
  private @Nullable FileChannel lock;

  DirectoryStore(Path home, String warehouse) {
    this.home = home;
    this.database = home.resolve("metastore");
    this.warehouse = warehouse;
  }

  @Override
  public String open() throws IOException, SQLException {
    if (home.toString().contains(";")) {
      throw refusal("Derby cannot open a path with a semicolon. Choose another directory.");
    }
    Files.createDirectories(home);
    FileChannel channel =
        FileChannel.open(home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() == null) {
        throw refusal(
            "another JVM has it open. Close that one, choose another directory, or share tables through a Thrift metastore.");
      }
      checkFormat();
      if (!Files.exists(database)) {
        create();
      }
      try (Connection connection = Derby.connect(url())) {
        followMove(connection);
      }
      lock = channel;
      return url();
    } finally {
      if (lock == null) {
        channel.close();
      }
    }
  }

  private String url() {
    return "jdbc:derby:" + database;
  }

  private void checkFormat() throws IOException {
    Path file = home.resolve("format");
    if (Files.exists(file)) {
      String format = Utf8.decode(Files.readAllBytes(file), file.toString()).strip();
      if (!format.equals(FORMAT)) {
        throw refusal(
            "it has format \""
                + format
                + "\", and this release reads format "
                + FORMAT
                + ". Use the release of Howdah that wrote it, or a later one.");
      }
    } else if (Files.exists(database)) {
      throw refusal(
          "it has a metastore but no format file, so Howdah did not write it. Choose another directory.");
    } else {
      Path draft = Files.writeString(home.resolve("format.new"), FORMAT + "\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** The database appears whole or not at all. */
  private void create() throws IOException {
    Path draft = home.resolve("metastore.new");
    Folders.delete(draft);
    Derby.unpackTemplate(draft);
    Files.move(draft, database, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Without this, a copy of the directory would read, overwrite and drop the original's files. */
  private void followMove(Connection connection) throws SQLException {
    String before =
        Derby.column(connection, "select LOCATION_URI from CTLGS where NAME = 'hive'").get(0);
    if (before.equals("TBD") || before.equals(warehouse)) {
      return;
    }
    connection.setAutoCommit(false);
    try {
      for (String location : LOCATIONS) {
        String[] tableAndColumn = location.split("\\.");
        // Derby's substr cannot give empty text, so it keeps the last letter, which both paths
        // share.
        Derby.update(
            connection,
            "update %1$s set %2$s = cast(? as varchar(4000)) || substr(%2$s, ?) where locate(?, %2$s || '/') = 1"
                .formatted(tableAndColumn[0], tableAndColumn[1]),
            warehouse.substring(0, warehouse.length() - 1),
            before.length(),
            before + "/");
      }
      connection.commit();
    } finally {
      connection.rollback();
    }
  }

  private HowdahException refusal(String reason) {
    return new HowdahException("Could not open the local Hive in " + home + ": " + reason);
  }

  @Override
  public void close() throws IOException, SQLException {
    try (FileChannel unused = lock) {
      Derby.shutDown(url());
    }
  }
}
