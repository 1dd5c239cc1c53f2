package io.howdah.yarn;

import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.RunContract;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

@WithMiniCluster(MiniService.YARN)
class YarnRunIT extends RunContract {
  private ClusterConfig cluster;

  @BeforeEach
  void remember(ClusterConfig cluster) {
    this.cluster = cluster;
  }

  @Override
  protected Client connect() {
    Yarn yarn = Yarn.connect(cluster);
    return new Client() {
      @Override
      public Run succeeding() {
        return yarn.submit(new Jobs(yarn).doing("print " + LOG_LINE).build());
      }

      @Override
      public Run failing() {
        return yarn.submit(new Jobs(yarn).doing("throw " + FAILURE).build());
      }

      @Override
      public Run endless() {
        return yarn.submit(new Jobs(yarn).doing("await /never").build());
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.of(yarn.attach(id));
      }

      @Override
      public void close() {
        yarn.close();
      }
    };
  }
}
