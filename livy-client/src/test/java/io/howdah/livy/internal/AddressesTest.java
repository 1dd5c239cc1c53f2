package io.howdah.livy.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import java.net.URI;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
  @Property(tries = 300, seed = "3")
  void aPathSurvivesLivysSecondParsing(
      @ForAll @StringLength(max = 12) @CharRange(from = ' ', to = '\u0250') String text) {
    String path = "/data/" + text.replaceAll("[%#?\\[\\]]", "_");

    String parsedOnce = URI.create(new Resource.Remote(path).forLivy()).getPath();

    assertThat(URI.create("hdfs://nn" + parsedOnce).getPath()).isEqualTo(path);
  }

  @ParameterizedTest
  @CsvSource({
    "master,http://master:8088",
    "master:8032,http://master:8088",
    "[::1]:8032,http://[::1]:8088",
    "[::1],http://[::1]:8088"
  })
  void derivesTheResourceManagersWebAddress(String address, String url) {
    assertThat(new WebAddresses(ClusterConfig.builder().yarn(address).build()).resourceManagers())
        .containsExactly(url);
  }

  @Test
  void derivesWebHdfsUnlessItIsNamed() {
    ClusterConfig.Builder config = ClusterConfig.builder().hdfs("hdfs://master:9000/");
    assertThat(new WebAddresses(config.build()).nameNodes()).containsExactly("http://master:9870");
    assertThat(
            new WebAddresses(config.set("dfs.namenode.http-address", "other:50070").build())
                .nameNodes())
        .containsExactly("http://master:9870");
    assertThat(
            new WebAddresses(config.set("dfs.namenode.http-address", "0.0.0.0:50070").build())
                .nameNodes())
        .containsExactly("http://master:50070");
    assertThat(
            new WebAddresses(config.set("howdah.webhdfs", "https://httpfs:14000").build())
                .nameNodes())
        .containsExactly("https://httpfs:14000");
  }

  @Test
  void readsHadoopsOwnKeysForAPair() {
    WebAddresses addresses =
        new WebAddresses(
            ClusterConfig.builder()
                .set("fs.defaultFS", "hdfs://prod")
                .set("dfs.http.policy", "HTTPS_ONLY")
                .set("dfs.ha.namenodes.prod", " a,\n b")
                .set("dfs.namenode.rpc-address.prod.a", "one:8020")
                .set("dfs.namenode.rpc-address.prod.b", "two:8020")
                .set("dfs.namenode.https-address.prod.b", "0.0.0.0:50470")
                .set("yarn.resourcemanager.ha.enabled", "true")
                .set("yarn.resourcemanager.ha.rm-ids", "a,b")
                .set("yarn.resourcemanager.hostname.a", "one")
                .set("yarn.resourcemanager.hostname.b", "two")
                .set(
                    "yarn.resourcemanager.webapp.address.b",
                    "${yarn.resourcemanager.hostname.b}:80")
                .build());

    assertThat(addresses.nameNodes()).containsExactly("https://one:9871", "https://two:50470");
    assertThat(addresses.resourceManagers()).containsExactly("http://one:8088", "http://two:80");
  }
}
