package io.howdah.azkaban;

import io.howdah.Run;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;

class AzkabanRunContractTest extends FlowRunContract {
  private final Front front = new Front();

  @Override
  protected Client connect() {
    Azkaban azkaban = Azkaban.connect(front.config());
    return new FlowClient() {
      @Override
      Run submit(AzkabanProject project) {
        AzkabanProject named = Front.uniquelyNamed(project);
        azkaban.upload(named);
        return azkaban.submit(named.name(), "f");
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.of(azkaban.attach(id));
      }

      @Override
      public void close() {
        azkaban.close();
      }
    };
  }

  @AfterEach
  void close() {
    front.close();
  }
}
