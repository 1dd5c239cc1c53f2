package io.howdah.hive.internal.metastore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.howdah.hive.internal.script.ScriptText;
import io.howdah.hive.internal.script.Splitter;
import io.howdah.hive.internal.script.Statement;
import io.howdah.internal.Folders;
import io.howdah.internal.pack.ReproducibleZip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.derby.jdbc.EmbeddedDriver;

/**
 * Makes the empty metastore that ships in this module's jar, from the schema that Apache Hive
 * publishes. The build calls it, so that no user waits for the schema to run.
 */
public final class TemplateWriter {
  private TemplateWriter() {}

  /** Takes the schema's file and the class folder to write to. */
  public static void main(String[] args) throws IOException, SQLException, ClassNotFoundException {
    // Derby stores both. This JVM is the build's own.
    Locale.setDefault(Locale.ENGLISH);
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    Path zip = Path.of(args[1], Derby.class.getPackageName().split("\\.")).resolve(Derby.TEMPLATE);
    Path schema = Path.of(args[0]);
    Path folder = Folders.temporary("template");
    try {
      Path database = folder.resolve("metastore");
      create("jdbc:derby:" + database, ScriptText.ofFile(schema));
      dropPathAndDate(database.resolve("service.properties"));
      Map<String, ReproducibleZip.Content> files = new HashMap<>();
      try (Stream<Path> all = Files.walk(database)) {
        all.filter(Files::isRegularFile)
            .forEach(
                file ->
                    files.put(
                        database.toUri().relativize(file.toUri()).getPath(),
                        () -> Files.newInputStream(file)));
      }
      Files.deleteIfExists(zip);
      ReproducibleZip.write(zip, files);
    } finally {
      Folders.delete(folder);
    }
  }

  /** They are comments. Of the others, Derby needs the last. */
  private static void dropPathAndDate(Path properties) throws IOException {
    String text = Files.readString(properties, ISO_8859_1);
    Files.writeString(properties, text.replaceAll("(?m)^#(?! |---).*\\R", ""), ISO_8859_1);
  }

  private static void create(String url, ScriptText schema)
      throws SQLException, ClassNotFoundException {
    ClassLoader loader = new StoppedClock();
    Thread.currentThread().setContextClassLoader(loader);
    Class<? extends Driver> derby =
        loader.loadClass(EmbeddedDriver.class.getName()).asSubclass(Driver.class);
    try (Connection database = Derby.connect(derby, url + ";create=true")) {
      database.setAutoCommit(false);
      for (Statement statement : Splitter.split(schema)) {
        Derby.update(database, statement.written());
      }
      // Derby compiles each statement to a class, and by default keeps fewer than Hive uses.
      Derby.update(
          database,
          "call syscs_util.syscs_set_database_property('derby.language.statementCacheSize', '2000')");
      database.commit();
      // Derby stores its catalog queries once they are compiled, and DataNucleus starts with these.
      database.setAutoCommit(true);
      DatabaseMetaData catalog = database.getMetaData();
      catalog.getTypeInfo().close();
      catalog.getTables(null, null, "DBS", null).close();
      catalog.getColumns(null, null, "DBS", null).close();
    }
    Derby.shutDown(derby, url);
  }
}
