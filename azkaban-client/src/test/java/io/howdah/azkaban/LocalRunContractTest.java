package io.howdah.azkaban;

import io.howdah.Run;
import java.util.Optional;

class LocalRunContractTest extends FlowRunContract {
  @Override
  protected Client connect() {
    LocalFlows local = LocalFlows.open(Fixtures.NO_CLUSTER);
    return new FlowClient() {
      @Override
      Run submit(AzkabanProject project) {
        return local.submit(project, "f");
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.empty();
      }

      @Override
      public void close() {
        local.close();
      }
    };
  }
}
