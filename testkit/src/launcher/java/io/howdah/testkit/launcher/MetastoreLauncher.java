package io.howdah.testkit.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/**
 * Gives an empty database Hive's schema, and serves it as a Thrift metastore.
 *
 * <p>Arguments: the port, Hive's archive with the schema, the warehouse, a file that appears once
 * HDFS is up, and a file to create once the warehouse is there.
 */
public final class MetastoreLauncher {
  private static final String SCHEMA = "/derby/hive-schema-4.0.0.derby.sql";
  private static final String METASTORE = "org.apache.hadoop.hive.metastore.";

  private MetastoreLauncher() {}

  public static void main(String[] args) throws Exception {
    Class<?> settings = Class.forName("org.apache.hadoop.conf.Configuration");
    Object conf =
        Class.forName(METASTORE + "conf.MetastoreConf").getMethod("newMetastoreConf").invoke(null);
    // Derby compiles each statement to a class, and by default keeps fewer than Hive uses.
    System.setProperty("derby.language.statementCacheSize", "2000");
    createSchema(
        (String)
            settings.getMethod("get", String.class).invoke(conf, "javax.jdo.option.ConnectionURL"),
        readSchema(args[1]));
    new Thread(() -> createWarehouse(args[2], new File(args[3]), new File(args[4]))).start();

    // Not its main method, which insists on Log4j 2.
    Class<?> bridge = Class.forName(METASTORE + "security.HadoopThriftAuthBridge");
    Class.forName(METASTORE + "HiveMetaStore")
        .getMethod("startMetaStore", int.class, bridge, settings)
        .invoke(null, Integer.parseInt(args[0]), bridge.getMethod("getBridge").invoke(null), conf);
  }

  private static String readSchema(String archive) throws Exception {
    Class<?> tar = Class.forName("org.apache.commons.compress.archivers.tar.TarArchiveInputStream");
    Method next = tar.getMethod("getNextTarEntry");
    try (InputStream file = new FileInputStream(archive);
        InputStream in =
            (InputStream)
                tar.getConstructor(InputStream.class)
                    .newInstance(new BufferedInputStream(new GZIPInputStream(file, 1 << 16)))) {
      for (Object entry = next.invoke(in); entry != null; entry = next.invoke(in)) {
        if (((String) entry.getClass().getMethod("getName").invoke(entry)).endsWith(SCHEMA)) {
          return new BufferedReader(new InputStreamReader(in, UTF_8))
              .lines()
              .map(line -> line.replaceFirst("--.*", ""))
              .collect(Collectors.joining("\n"));
        }
      }
    }
    throw new IOException(archive + " holds no " + SCHEMA);
  }

  private static void createSchema(String url, String schema) throws Exception {
    try (Connection database = DriverManager.getConnection(url, "APP", "mine");
        Statement statement = database.createStatement()) {
      for (String sql : schema.split(";")) {
        if (!sql.trim().isEmpty()) {
          statement.execute(sql);
        }
      }
    }
  }

  /** Like /tmp: everyone may create tables, and nobody may remove another's. */
  private static void createWarehouse(String path, File hdfsReady, File ready) {
    try {
      while (!hdfsReady.exists()) {
        Thread.sleep(20);
      }
      dfs("-mkdir", "-p", path);
      dfs("-chmod", "1777", path);
      Files.createFile(ready.toPath());
    } catch (Exception e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void dfs(String... command) throws Exception {
    Object shell = Class.forName("org.apache.hadoop.fs.FsShell").getConstructor().newInstance();
    Object code =
        Class.forName("org.apache.hadoop.util.ToolRunner")
            .getMethod("run", Class.forName("org.apache.hadoop.util.Tool"), String[].class)
            .invoke(null, shell, command);
    if (!code.equals(0)) {
      throw new IOException("dfs " + String.join(" ", command) + " ended with " + code);
    }
  }
}
