package io.howdah.livy;

import com.example.Plain;
import io.howdah.ClusterConfig;
import io.howdah.Run;
import io.howdah.contract.RunContract;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

@WithMiniCluster(MiniService.LIVY)
class LivyRunContractIT extends RunContract {
  private ClusterConfig cluster;

  @BeforeEach
  void take(ClusterConfig cluster) {
    this.cluster = cluster;
  }

  @Override
  protected Client connect() {
    Livy livy = Livy.connect(cluster);
    return new Client() {
      @Override
      public Run succeeding() {
        return submit(LOG_LINE);
      }

      @Override
      public Run failing() {
        return submit("fail", FAILURE);
      }

      @Override
      public Run endless() {
        return submit("wait");
      }

      @Override
      public Optional<Run> attach(String id) {
        return Optional.of(livy.attach(id));
      }

      @Override
      public void close() {
        livy.close();
      }

      private Run submit(String... args) {
        return livy.submit(LivyBatch.builder().mainClass(Plain.class).args(args).build());
      }
    };
  }
}
