package io.howdah.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.hive.Guest;
import com.example.hive.WordsProgram;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.contract.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPlacesIT {
  @TempDir Path folder;

  @Test
  void aTemporaryHiveLeavesNothingForTheNext() {
    Path directory;
    try (EmbeddedHive hive = EmbeddedHive.temporary()) {
      directory = hive.config().localDirectory().orElseThrow();
      hive.execute(
          """
          create database other;
          create table t (a int, primary key (a) disable) partitioned by (p int);
          alter table t add partition (p=1);
          create view v as select * from t;
          create function shout as 'com.example.hive.Shout';
          set my.key=1""");

      assertThatThrownBy(EmbeddedHive::temporary)
          .hasMessageContaining("a temporary one is still open");
      assertThat(hive.query("show tables")).hasSize(2);
    }
    assertThat(directory).doesNotExist();

    try (EmbeddedHive hive = EmbeddedHive.temporary()) {
      assertThat(hive.query(String.class, "show databases")).containsExactly("default");
      assertThat(hive.query("show tables")).isEmpty();
      assertThat(hive.query(String.class, "set my.key")).containsExactly("my.key is undefined");
      assertThatThrownBy(() -> hive.query("select shout('a')"))
          .hasMessageContaining("no function shout");
    }
  }

  @Test
  void aLocalDirectoryKeepsItsTablesAndACopyOfItHasItsOwn() throws Exception {
    Path original = folder.resolve("my 仓库");
    Path copy = folder.resolve("copy");
    WordsProgram.run(EmbeddedHive.builder(ClusterConfig.local(original)), folder);
    FileUtils.copyDirectory(original.toFile(), copy.toFile());

    try (EmbeddedHive hive = EmbeddedHive.open(ClusterConfig.local(copy))) {
      assertThat(hive.query(String.class, "select word from words")).containsExactly("and");
      hive.execute(
          "drop table words; create table added (a int) stored as orc tblproperties ('transactional'='true')");
    }
    assertThat(copy.resolve("hive/warehouse/added")).isDirectory();

    try (EmbeddedHive hive = EmbeddedHive.open(ClusterConfig.local(original))) {
      assertThat(ChildJvm.output(ChildJvm.start(SecondJvm.class, original.toString())))
          .contains("another JVM has it open");
      assertThat(hive.query(String.class, "select word from words")).containsExactly("and");
    }
    assertThat(original.resolve("hive/format")).hasContent("1");
  }

  static final class SecondJvm {
    public static void main(String[] args) {
      try {
        EmbeddedHive.open(ClusterConfig.local(Path.of(args[0]))).close();
      } catch (HowdahException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aDirectoryOfALaterFormatIsLeftAlone() throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("hive")).resolve("format"), "2\n");

    assertThatThrownBy(() -> EmbeddedHive.open(ClusterConfig.local(folder)))
        .hasMessageContaining("it has format \"2\"");
    assertThat(folder.resolve("hive/metastore")).doesNotExist();
  }

  @Test
  void aClosedSessionSaysSo() {
    EmbeddedHive hive = EmbeddedHive.temporary();
    hive.close();
    hive.close();

    assertThatThrownBy(() -> hive.execute("select 1")).hasMessageContaining("session is closed");
  }

  /** With no flags, a small heap, and site files on the classpath that name a live server. */
  @Test
  void aHostApplicationIsLeftAloneAndSoIsItsRealMetastore() throws Exception {
    Path site = Files.createDirectory(folder.resolve("site"));
    Path workingDirectory = Files.createDirectory(folder.resolve("cwd"));
    try (ServerSocket production = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String address = "localhost:" + production.getLocalPort();
      Files.writeString(
          site.resolve("hive-site.xml"), xml("hive.metastore.uris", "thrift://" + address));
      Files.writeString(
          site.resolve("hivemetastore-site.xml"),
          xml("hive.metastore.warehouse.external.dir", "hdfs://" + address + "/w"));
      Files.writeString(site.resolve("core-site.xml"), xml("fs.defaultFS", "hdfs://" + address));
      Path silent =
          Files.writeString(
              folder.resolve("silent.xml"), "<configuration><root level='OFF'/></configuration>");
      Process guest =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx256m",
                  "-XX:TieredStopAtLevel=1",
                  "-Dlogback.configurationFile=" + silent,
                  "-cp",
                  site + File.pathSeparator + System.getProperty("java.class.path"),
                  Guest.class.getName(),
                  folder.toString())
              .directory(workingDirectory.toFile())
              .redirectErrorStream(true)
              .start();

      // From Java 24 on, the JDK itself warns of Unsafe and of native libraries.
      assertThat(ChildJvm.output(guest).lines())
          .filteredOn(line -> Runtime.version().feature() < 24 || !line.matches("(WARNING: .*)?"))
          .containsExactly("done");
      assertThat(workingDirectory).isEmptyDirectory();
      production.setSoTimeout(1);
      assertThatThrownBy(production::accept).isInstanceOf(java.net.SocketTimeoutException.class);
    }
  }

  private static String xml(String key, String value) {
    return "<configuration><property><name>"
        + key
        + "</name><value>"
        + value
        + "</value></property></configuration>";
  }
}
