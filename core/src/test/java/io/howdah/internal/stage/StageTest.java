package io.howdah.internal.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class StageTest {
  @TempDir Path temp;
  private Path root;
  private Stage stage;

  @BeforeEach
  void open() {
    root = temp.resolve("stage");
    stage = new Stage(new DirectoryStore(root), ClusterConfig.builder().build());
  }

  private Path put(String holder, String content) throws IOException {
    return Path.of(
        stage
            .put(holder, List.of(Files.writeString(temp.resolve("a b.jar"), content)))
            .get(0)
            .uri());
  }

  private void age() throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.toList()) {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
      }
    }
  }

  @Test
  void uploadsContentOnceAndNeverTouchesItAgain() throws IOException {
    Path first = put("1", "v1");
    age();
    FileTime stamp = Files.getLastModifiedTime(first);

    assertThat(put("2", "v1")).isEqualTo(first).hasFileName("a b.jar");
    assertThat(put("3", "v2")).isNotEqualTo(first).hasContent("v2");
    assertThat(first).hasContent("v1");
    assertThat(Files.getLastModifiedTime(first)).isEqualTo(stamp);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
        .isEqualTo("rwx------");
  }

  @Test
  void uploadsAgainWhatASweepTookBeforeTheLeaseWasWritten() throws IOException {
    Path first = put("1", "v1");
    beforeEachWriteTo(Stage.LEASES, () -> Folders.delete(first.getParent()));

    assertThat(stage.put("2", List.of(temp.resolve("a b.jar"))))
        .containsExactly(new Stage.Staged("a b.jar", first.toUri(), true));
    assertThat(first).hasContent("v1");
  }

  @Test
  void refusesAFileThatChangesAfterItWasHashed() {
    beforeEachWriteTo(Stage.UPLOADS, () -> Files.writeString(temp.resolve("a b.jar"), "v2"));

    assertThatThrownBy(() -> put("1", "v1")).hasMessageContaining("changed while");
    assertThat(root.resolve(Stage.FILES)).doesNotExist();
  }

  private void beforeEachWriteTo(String folder, Executable step) {
    StageStore real = new DirectoryStore(root);
    InvocationHandler calls =
        (proxy, method, arguments) -> {
          if (method.getName().equals("write") && arguments[0].toString().startsWith(folder)) {
            step.execute();
          }
          return method.invoke(real, arguments);
        };
    Object store =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {StageStore.class}, calls);
    stage = new Stage((StageStore) store, ClusterConfig.builder().build());
  }

  @Test
  void rivalsStageTheSameFileWhole() throws IOException {
    Path file = Files.write(temp.resolve("big.jar"), new byte[4 << 20]);

    List<URI> seen =
        Threads.map(
            "rival",
            8,
            IntStream.range(0, 8).boxed().toList(),
            rival -> stage.put("r" + rival, List.of(file, file)).get(1).uri());

    assertThat(Set.copyOf(seen))
        .singleElement()
        .satisfies(uri -> assertThat(Path.of(uri)).hasSameBinaryContentAs(file));
    assertThat(root.resolve("uploads")).isEmptyDirectory();
  }

  @Test
  void sweepsOnlyWhatIsOldAndHasNoLease() throws IOException {
    Path forgotten = put("ended", "forgotten");
    Path longRunning = put("running", "long running");
    Path usedAgain = put("ended", "used again");
    Path halfUploaded = Files.createDirectories(root.resolve("uploads/dead"));
    age();
    put("ended", "used again");
    Path fresh = put("ended", "fresh");

    stage.sweepIfDue("running"::equals);

    assertThat(
            Stream.of(forgotten, longRunning, usedAgain, fresh, halfUploaded).filter(Files::exists))
        .containsExactly(longRunning, usedAgain, fresh);
    stage.sweepIfDue(holder -> false);
    assertThat(longRunning).as("no second sweep on the same day").exists();
    assertThat(put("again", "forgotten")).hasContent("forgotten");
  }
}
