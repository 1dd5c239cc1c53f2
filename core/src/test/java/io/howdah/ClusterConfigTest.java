package io.howdah;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.howdah.internal.config.Surroundings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterConfigTest {
  @TempDir Path classpath;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> system = new HashMap<>();

  private ClusterConfig load(String profile) throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classpath.toUri().toURL()}, null)) {
      return ClusterConfig.load(new Surroundings(environment, system, loader), profile);
    }
  }

  private void save(String name, String text) throws IOException {
    Files.writeString(classpath.resolve(name), text);
  }

  @Test
  void aLaterLayerWinsAndDescribeNamesIt() throws IOException {
    save(
        "howdah.properties",
        "howdah.user=file\nhowdah.yarn=file\nhowdah.kafka=file:1\nhowdah.livy=http://file\nhowdah.hdfs=hdfs://file");
    environment.putAll(
        Map.of("HADOOP_USER_NAME", "env", "HOWDAH_YARN", "env", "HOWDAH_KAFKA", "env:1"));
    save("howdah-prod.properties", "howdah.yarn=profile\nhowdah.kafka=profile:1\nhowdah.livy=");
    system.putAll(Map.of("howdah.kafka", "system:1", "dfs.replication", "9"));

    ClusterConfig config = load("prod").toBuilder().set("x", "code").build();

    assertThat(config.asMap())
        .isEqualTo(
            Map.of(
                "howdah.hdfs",
                "hdfs://file",
                "howdah.user",
                "env",
                "howdah.yarn",
                "profile",
                "howdah.kafka",
                "system:1",
                "x",
                "code"));
    assertThat(config.describe())
        .contains(
            "howdah.user = env  (environment HADOOP_USER_NAME)",
            "howdah-prod.properties)",
            "(system property)",
            "x = code  (code)");
  }

  @Test
  void findsANamedFileAndItsProfileBesideIt(@TempDir Path elsewhere) throws IOException {
    save("howdah.properties", "howdah.user=classpath");
    system.put(
        "howdah.config",
        Files.writeString(elsewhere.resolve("my cluster.properties"), "howdah.yarn=named")
            .toString());
    Files.writeString(elsewhere.resolve("howdah-qa.properties"), "howdah.hdfs=hdfs://qa");
    environment.put("HOWDAH_PROFILE", "qa");

    assertThat(load(null).asMap())
        .isEqualTo(Map.of("howdah.yarn", "named", "howdah.hdfs", "hdfs://qa"));
  }

  @Test
  void onlyLoadRecordsSiteFiles(@TempDir Path conf) throws IOException {
    save("core-site.xml", "");
    Files.writeString(conf.resolve("yarn-site.xml"), "");
    environment.put("HADOOP_CONF_DIR", conf.toString());

    assertThat(load(null).siteFiles())
        .map(Path::of)
        .containsExactly(classpath.resolve("core-site.xml"), conf.resolve("yarn-site.xml"));
    assertThat(ClusterConfig.builder().build().describe()).isEmpty();
    assertThat(ClusterConfig.local(conf).asMap()).containsOnlyKeys("howdah.local");
  }

  @Test
  void readsAFileFromNotepadAsACleanOne() throws IOException {
    save(
        "howdah.properties",
        "\uFEFFhowdah.user = 张三 \r\n\r\n  howdah.yarn=master\t\r\n# 注释\r\ndfs.replication=2 ");

    assertThat(load(null).asMap())
        .isEqualTo(Map.of("howdah.user", "张三", "howdah.yarn", "master", "dfs.replication", "2"));
  }

  @Test
  void namesWhatIsWrongWithAFile() throws IOException {
    Files.writeString(
        classpath.resolve("howdah.properties"),
        "howdah.user=etl",
        java.nio.charset.StandardCharsets.UTF_16);
    save("howdah-win.properties", "howdah.site=C:\\users\\etl");
    save("howdah-big.properties", "#".repeat(2 << 20));

    assertThatThrownBy(() -> load("win"))
        .hasMessageContainingAll(
            "2 problems", "howdah.properties is not UTF-8", "Write paths with /");
    assertThatThrownBy(() -> load("big")).hasMessageContaining("larger than 1 MiB");
    assertThatThrownBy(() -> load("prdo")).hasMessageContaining("no profile \"prdo\"");
  }

  @Test
  void reportsEveryMistakeAtOnceWithTheRightKey() throws IOException {
    save(
        "howdah.properties",
        "howdah.hfds=hdfs://a\nhowda.yarn=a\nhowdah.livy=a:8998\nhowdah.kafka=a:99999\nhowdah.timeout=30\nhowdah.user=\"etl\"");
    environment.putAll(Map.of("HOWDAH_LIVI", "x", "HOWDAH_SERVICE_HOST", "not ours"));

    InvalidInputException refusal =
        catchThrowableOfType(InvalidInputException.class, () -> load(null));

    assertThat(refusal.problems()).hasSize(7);
    assertThat(refusal)
        .hasMessageContainingAll(
            "Did you mean howdah.hdfs?",
            "Did you mean howdah.yarn?",
            "Did you mean HOWDAH_LIVY?",
            "like http://master:8998",
            "like master:9092",
            "like 500ms",
            "without spaces or quotes");
  }

  @Test
  void neverShowsASecret() {
    ClusterConfig config =
        ClusterConfig.builder()
            .setAll(
                Map.of(
                    "howdah.azkaban.password",
                    "MARKER",
                    "fs.s3a.secret.key",
                    "MARKER",
                    "kafka.sasl.jaas.config",
                    "MARKER",
                    "javax.jdo.option.ConnectionURL",
                    "jdbc:mysql://etl:MARKER@db/x?password=MARKER",
                    "dfs.block.access.token.enable",
                    "true"))
            .build();

    assertThat(config.describe() + config)
        .doesNotContain("MARKER")
        .contains("jdbc:mysql://", "token.enable = true");
    assertThatThrownBy(() -> ClusterConfig.builder().livy("http://etl:MARKER@master").build())
        .hasMessageContaining("no password in it")
        .hasMessageNotContaining("MARKER");
  }

  @Test
  void aLocalConfigCannotAlsoNameACluster() {
    assertThatThrownBy(() -> ClusterConfig.local(classpath).toBuilder().yarn("master").build())
        .hasMessageContaining("Unset one");
  }
}
