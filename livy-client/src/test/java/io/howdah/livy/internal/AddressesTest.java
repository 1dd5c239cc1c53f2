package io.howdah.livy.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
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
    assertThat(
            Endpoint.locate(
                ClusterConfig.builder().yarn(address).build(), Keys.YARN_WEB, Keys.YARN, 8088))
        .hasValue(url);
  }

  @Test
  void derivesWebHdfsUnlessItIsNamed() {
    ClusterConfig config = ClusterConfig.builder().hdfs("hdfs://master:9000/").build();

    assertThat(Endpoint.locate(config, Keys.WEBHDFS, Keys.HDFS, 9870))
        .hasValue("http://master:9870");
    assertThat(
            Endpoint.locate(
                config.toBuilder().set("howdah.webhdfs", "https://httpfs:14000").build(),
                Keys.WEBHDFS,
                Keys.HDFS,
                9870))
        .hasValue("https://httpfs:14000");
  }
}
