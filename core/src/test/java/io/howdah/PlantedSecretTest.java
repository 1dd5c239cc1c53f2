package io.howdah;

import static io.howdah.contract.PlantedSecret.MARKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.contract.PlantedSecret;
import io.howdah.internal.pack.ReproducibleZip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** The other modules' searches for secrets prove something only if this one can find one. */
class PlantedSecretTest {
  private static void search(Consumer<PlantedSecret> where) {
    try (PlantedSecret secret = new PlantedSecret()) {
      where.accept(secret);
    }
  }

  private static void isFound(Consumer<PlantedSecret> where) {
    assertThatThrownBy(() -> search(where)).hasMessageContaining("planted secret was found");
  }

  @Test
  void isFoundInDebugLogsAndCauses() {
    isFound(secret -> LoggerFactory.getLogger("any.library").debug("{}", MARKER));
    isFound(
        secret ->
            secret.inFailureOf(
                () -> {
                  throw new HowdahException("outer", new IOException(MARKER));
                }));
  }

  @Test
  void isFoundInBase64AtAnyOffset() {
    for (String user : List.of("a:", "ab:", "abc:")) {
      String header = Base64.getEncoder().encodeToString((user + MARKER).getBytes(UTF_8));
      isFound(secret -> secret.inText("a header", header));
    }
  }

  @Test
  void isFoundInAJarThatOthersCanRead(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("a.jar");
    ReproducibleZip.write(jar, Map.of("a", ReproducibleZip.Content.of(MARKER.repeat(9))));
    Files.setPosixFilePermissions(jar, PosixFilePermissions.fromString("rw-r--r--"));

    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    search(secret -> assertThat(secret.inFilesThatOthersCanRead(folder)).isZero());
    isFound(secret -> secret.inFiles(folder));

    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    isFound(secret -> secret.inFilesThatOthersCanRead(folder));
  }

  @Test
  void isFoundInAProcessesArguments() throws IOException {
    Process waiting = new ProcessBuilder("sh", "-c", "read line", MARKER).start();
    try {
      isFound(PlantedSecret::inProcessArguments);
    } finally {
      waiting.destroy();
    }
  }
}
