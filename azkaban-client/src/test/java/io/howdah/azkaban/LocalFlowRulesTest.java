package io.howdah.azkaban;

import org.junit.jupiter.api.AfterEach;

class LocalFlowRulesTest extends FlowRules {
  private final LocalFlows local = LocalFlows.open(Fixtures.NO_CLUSTER);

  @Override
  FlowRun submit(AzkabanProject project, String flow, FlowOptions options) {
    return local.submit(project, flow, options);
  }

  @AfterEach
  void close() {
    local.close();
  }
}
