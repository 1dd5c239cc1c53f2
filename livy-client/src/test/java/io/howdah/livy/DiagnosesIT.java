package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.example.Plain;
import io.howdah.RunFailedException;
import io.howdah.internal.Folders;
import io.howdah.internal.pack.ReproducibleZip;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Provokes the failures that the other tests do not. */
@Tag("soak")
class DiagnosesIT {
  private static MiniCluster mini;
  private static Livy livy;

  @TempDir Path dir;

  @BeforeAll
  static void start() {
    mini =
        MiniCluster.builder()
            .services(MiniService.HDFS, MiniService.LIVY)
            .set(MiniService.HDFS, "dfs.namenode.acls.enabled", "false")
            .start();
    livy = Livy.connect(mini.config());
  }

  @AfterAll
  static void stop() {
    livy.close();
    mini.close();
  }

  @Test
  void aJarWithNoMainClass() throws IOException {
    assertThat(causeOf(LivyBatch.builder().file(jarOf(plain())))).contains("names no class");
  }

  @Test
  void aClassThatIsTooNew() throws IOException {
    byte[] type = plain();
    type[7] = 120;

    assertThat(causeOf(LivyBatch.builder().file(jarOf(type)).className("com.example.Plain")))
        .contains("Java is older");
  }

  @Test
  void aMethodThatIsMissing() throws IOException {
    byte[] type =
        new String(plain(), StandardCharsets.ISO_8859_1)
            .replace("println", "printLN")
            .getBytes(StandardCharsets.ISO_8859_1);

    assertThat(
            causeOf(
                LivyBatch.builder().file(jarOf(type)).className("com.example.Plain").args("hello")))
        .contains("another version of a library");
  }

  @Test
  void aHeapThatIsTooSmall() {
    assertThat(causeOf(LivyBatch.builder().mainClass(Plain.class).args("hog")))
        .contains("ran out of heap");
  }

  @Test
  void aFileOfAnotherUser() {
    Gateway.http(
        "PUT",
        mini.config().get("howdah.webhdfs").orElseThrow()
            + "/webhdfs/v1/bobs?op=MKDIRS&permission=700&user.name=bob");

    assertThat(causeOf(LivyBatch.builder().file("/bobs/etl.jar").className("com.example.Etl")))
        .contains("does not give the user tester");
  }

  @Test
  void aStageDirectoryThatLivyDoesNotSee() {
    try (MiniCluster local = MiniCluster.start(MiniService.LIVY);
        Gateway gateway = new Gateway(local.config());
        Livy behind = gateway.connect()) {
      gateway.onFirstPost(
          call -> {
            Folders.delete(
                Path.of(URI.create(local.config().get("howdah.livy.stage").orElseThrow()))
                    .resolve("tester/livy/files"));
            call.pass();
          });

      assertThatThrownBy(behind.submit(LivyBatch.builder().mainClass(Plain.class).build())::await)
          .hasMessageContaining("under the same path");
    }
  }

  @Test
  void anHdfsWithoutAccessLists() {
    try (Livy granting =
        Livy.connect(mini.config().toBuilder().set("howdah.livy.user", "livy").build())) {
      assertThat(granting.check().failed().get("stage").fix())
          .contains("dfs.namenode.acls.enabled=true");
    }
  }

  private static String causeOf(LivyBatch.Builder batch) {
    return catchThrowableOfType(RunFailedException.class, livy.submit(batch.build())::await)
        .diagnosis()
        .toString();
  }

  private static byte[] plain() throws IOException {
    try (InputStream in = Plain.class.getResourceAsStream("Plain.class")) {
      return in.readAllBytes();
    }
  }

  private Path jarOf(byte[] type) throws IOException {
    Path jar = dir.resolve("job.jar");
    ReproducibleZip.write(
        jar, Map.of("com/example/Plain.class", () -> new ByteArrayInputStream(type)));
    return jar;
  }
}
