package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.PATIENCE;
import static io.howdah.azkaban.Fixtures.project;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.contract.Leaks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoadTest {
  private final AzkabanProject project =
      Front.uniquelyNamed(project(FlowJob.command("a", "echo hello")));

  @Test
  void aFewClientsAndRunsLeaveNothing() {
    load(Leaks.FEW, 40);
  }

  @Test
  @Tag("soak")
  void manyClientsAndRunsLeaveNothing() {
    load(Leaks.MANY, 1000);
  }

  private void load(int cycles, int runs) {
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          try (LocalFlows local = LocalFlows.open(Fixtures.NO_CLUSTER)) {
            local.submit(project, "f").await(PATIENCE);
          }
        });
    Leaks.assertNoneAfter(
        1,
        () -> {
          try (LocalFlows local = LocalFlows.open(Fixtures.NO_CLUSTER)) {
            Leaks.watch(runs, i -> local.submit(project, "f"), () -> {});
          }
        });
    // The stand-in lives in this JVM and keeps what it has seen, so it comes and goes too.
    Leaks.assertNoneAfter(
        cycles,
        () -> {
          try (Front front = new Front();
              Azkaban azkaban = Azkaban.connect(front.config())) {
            azkaban.upload(project);
            AzkabanRun run = azkaban.submit(project.name(), "f");
            run.await(PATIENCE);
            assertThat(run.logs("a")).anyMatch(line -> line.endsWith("hello"));
          }
        });
  }
}
