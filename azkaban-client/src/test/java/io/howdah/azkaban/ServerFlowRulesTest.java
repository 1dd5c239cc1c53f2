package io.howdah.azkaban;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds the rules to a solo server on this machine, whose address {@code -Dazkaban.url} gives. */
@EnabledIfSystemProperty(named = "azkaban.url", matches = ".+")
class ServerFlowRulesTest extends FlowRules {
  private final Front front = new Front();
  private final Azkaban azkaban = Azkaban.connect(front.config());

  @Override
  FlowRun submit(AzkabanProject project, String flow, FlowOptions options) {
    AzkabanProject named = Front.uniquelyNamed(project);
    azkaban.upload(named);
    return azkaban.submit(named.name(), flow, options);
  }

  @Test
  void aTypeWithNoPlugInIsDiagnosed() {
    FlowRun run = submit(Fixtures.project(FlowJob.of("a", "spark")), "f", FlowOptions.defaults());

    assertThatThrownBy(() -> run.await(Fixtures.PATIENCE))
        .hasMessageContaining("has a type that the server does not know");
  }

  @AfterEach
  void close() {
    azkaban.close();
    front.close();
  }
}
