package io.howdah.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerJavaTest {
  @Test
  void refusesAJdkOnWhichASecuredHadoopCannotWork(@TempDir Path jdk) throws IOException {
    Files.writeString(jdk.resolve("release"), "IMPLEMENTOR=\"Any\"\nJAVA_VERSION=\"25.0.1\"\n");
    MiniCluster.Builder secured =
        MiniCluster.builder().services(MiniService.HDFS).kerberos().hadoopJavaHome(jdk);

    assertThatThrownBy(secured::start)
        .hasMessageContainingAll("does not work on Java 25", "MINI_CLUSTER_JAVA_HOME");
  }
}
