package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.OutcomeUnknownException;
import io.howdah.internal.Threads;
import io.howdah.testkit.RunAssert;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverwriteIT extends OnMiniYarn {
  @BeforeEach
  void writeOldOutput() {
    yarn.files().writeString(jobs.output + "/part-old", "old");
  }

  private Path hiddenFolder() {
    return new Path(
        jobs.folder,
        jobs.names().stream()
            .filter(name -> name.startsWith("_howdah-"))
            .findFirst()
            .orElseThrow());
  }

  /**
   * Submits from a client that is gone at once, and waits until YARN, unobserved, has finished the
   * job.
   */
  private String submitAndDie() {
    String id;
    try (Yarn doomed = Yarn.connect(cluster)) {
      id = doomed.submit(jobs.wordCount().overwrite().build()).id();
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> yarn.files().exists(hiddenFolder() + "/new/_SUCCESS"));
    return id;
  }

  @Test
  void keepsOldOutputWhenTheJobFails() {
    YarnRun run = yarn.submit(jobs.doing("error no good").overwrite().build());

    RunAssert.assertThat(run)
        .failsWith(
            "java.lang.AssertionError: no good", "at com.example.Obedient.map(Obedient.java:");
    assertThat(jobs.result()).containsExactly("old");
    assertThat(jobs.names()).containsExactly("in", "out");
  }

  @Test
  void keepsOldOutputWhenTheJobIsCancelled() {
    YarnRun run = yarn.submit(jobs.doing("await /never").overwrite().build());
    await().atMost(Duration.ofMinutes(1)).until(() -> yarn.files().exists(hiddenFolder() + "/new"));

    run.cancel();

    RunAssert.assertThat(run).isCancelled();
    assertThat(jobs.result()).containsExactly("old");
  }

  @Test
  void whoeverObservesTheJobNextPublishesItAndItStaysPrivate() throws IOException {
    FileSystem files = yarn.files().fileSystem();
    files.setPermission(new Path(jobs.output), new FsPermission((short) 0700));
    String id = submitAndDie();
    assertThat(jobs.result()).containsExactly("old");

    Threads.map(
        "observer",
        4,
        List.of(id, id, id, id.replaceFirst("\\+.*", "")),
        each -> yarn.attach(each).await());

    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
    assertThat(jobs.names()).containsExactly("in", "out");
    assertThat(files.getFileStatus(new Path(jobs.output)).getPermission()).hasToString("rwx------");
    RunAssert.assertThat(yarn.attach(id)).succeeds();
    assertThatThrownBy(yarn.as("alice").attach(id)::await)
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContaining("Attach as the job's user");
  }

  @Test
  void finishesForAClientThatDiedBetweenTheRenamesAndForOneThatItOvertakes() throws IOException {
    String id = submitAndDie();
    yarn.files().fileSystem().rename(new Path(jobs.output), new Path(hiddenFolder(), "old"));
    Overtaken.RIVAL.set(() -> yarn.attach(id).await());

    try (Yarn slow =
        Yarn.connect(cluster.toBuilder().set("fs.hdfs.impl", Overtaken.class.getName()).build())) {
      slow.attach(id).await();
    }

    assertThat(Overtaken.RIVAL).hasNullValue();

    assertThat(jobs.result()).isEqualTo(Jobs.COUNTS);
    assertThat(jobs.names()).containsExactly("in", "out");
  }

  /** Lets a rival do all of its work just before a rename. */
  public static final class Overtaken extends DistributedFileSystem {
    static final AtomicReference<Runnable> RIVAL = new AtomicReference<>();

    @Override
    public void rename(Path from, Path to, Options.Rename... options) throws IOException {
      Optional.ofNullable(RIVAL.getAndSet(null)).ifPresent(Runnable::run);
      super.rename(from, to, options);
    }
  }

  @Test
  void refusesToReplaceATargetThatHasChanged() {
    String id = submitAndDie();
    yarn.files().writeString(jobs.output + "/part-other", "theirs");

    RunAssert.assertThat(yarn.attach(id)).failsWith("has changed since", hiddenFolder() + "/new");
    assertThat(jobs.result()).containsExactly("old", "theirs");
    assertThat(yarn.files().readLines(hiddenFolder() + "/new")).isEqualTo(Jobs.COUNTS);
  }

  @Test
  void refusesAnOutputThatHoldsAnInputOrTheHome() {
    YarnJob.Builder job = jobs.wordCount().overwrite();

    assertThatThrownBy(() -> yarn.submit(job.output(jobs.folder).build()))
        .hasMessageContaining("is or holds the input");
    assertThatThrownBy(() -> yarn.submit(job.output(jobs.output).input(jobs.folder + "/*").build()))
        .hasMessageContaining("is or holds the input");
    for (String home : List.of(".", "/user", "/user/tester/x/..", "/")) {
      assertThatThrownBy(() -> yarn.submit(job.output(home).build()))
          .hasMessageContaining("holds your home");
    }
    assertThat(jobs.names()).containsExactly("in", "out");
  }
}
