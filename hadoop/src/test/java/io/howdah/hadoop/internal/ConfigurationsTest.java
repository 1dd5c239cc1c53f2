package io.howdah.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationsTest {
  @TempDir Path site;

  private ClusterConfig.Builder withSite(String xml) throws IOException {
    Files.writeString(site.resolve("yarn-site.xml"), xml);
    return ClusterConfig.builder().set("howdah.site", site.toString());
  }

  private static String property(String name, String value) {
    return "<property><name>" + name + "</name><value>" + value + "</value></property>";
  }

  @Test
  void onlyLoadInheritsTheClasspathsSiteFiles() {
    assertThat(Configurations.from(ClusterConfig.load()).get("site.marker"))
        .isEqualTo("from the classpath");
    assertThat(new JobConf(Configurations.from(ClusterConfig.builder().build())).get("site.marker"))
        .isNull();
    assertThat(
            new YarnConfiguration(Configurations.from(ClusterConfig.local(site)))
                .get("site.marker"))
        .isNull();
  }

  @Test
  void theConfigWinsOverTheSiteAndTheSiteOverHowdah() throws IOException {
    String xml =
        "\uFEFF<configuration>\r\n"
            + property("yarn.resourcemanager.address", "site:1")
            + property("dfs.replication", "5")
            + property("ipc.client.connect.max.retries", "7")
            + "</configuration>";

    Configuration conf =
        Configurations.from(
            withSite(xml).yarn("master").set("dfs.replication", "2").set("spark.x", "1").build());

    assertThat(conf.getPropsWithPrefix(""))
        .containsEntry("yarn.resourcemanager.address", "master:8032")
        .containsEntry("mapreduce.jobhistory.address", "master:10020")
        .containsEntry("dfs.replication", "2")
        .containsEntry("ipc.client.connect.max.retries", "7")
        .doesNotContainKeys("spark.x", "howdah.yarn");
  }

  @Test
  void aBrokenOrMissingSiteIsNamed() {
    assertThatThrownBy(() -> Configurations.from(withSite("<configuration><property>").build()))
        .hasMessageContainingAll("yarn-site.xml", "not well-formed");
    assertThatThrownBy(() -> ClusterConfig.builder().set("howdah.site", site + "/none").build())
        .hasMessageContaining("holds no site file");
  }

  @Test
  void containersFindMapReduceInPackagedLayoutsAndInTheSitesArchive() {
    Configuration plain = Configurations.from(ClusterConfig.builder().build());
    Configuration archived =
        Configurations.from(
            ClusterConfig.builder()
                .set("mapreduce.application.framework.path", "/apps/mr.tar.gz#mr-framework")
                .build());
    Configuration own =
        Configurations.from(
            ClusterConfig.builder()
                .set("mapreduce.application.classpath", "/opt/*")
                .set("yarn.app.mapreduce.am.admin-command-opts", "-Dx=1")
                .build());

    Stream.of(plain, archived, own)
        .forEach(conf -> ContainerSetup.apply(conf, List.of("java.net")));

    assertThat(plain.getStrings("mapreduce.application.classpath"))
        .contains("{{HADOOP_COMMON_HOME}}/../hadoop-mapreduce/*")
        .noneMatch(entry -> entry.matches(".*[\\\\;%].*"));
    assertThat(archived.getStrings("mapreduce.application.classpath"))
        .contains("{{PWD}}/mr-framework/hadoop/share/hadoop/mapreduce/*");
    assertThat(own.get("mapreduce.application.classpath")).isEqualTo("/opt/*");
    assertThat(own.get("yarn.app.mapreduce.am.admin-command-opts"))
        .contains("java.base/java.net")
        .endsWith("-Dx=1");
  }
}
