package io.howdah.azkaban;

import io.howdah.HowdahException;
import java.util.Map;

/** Stands in for a job under {@link LocalFlows}. It is called once for each attempt. */
@FunctionalInterface
public interface JobStub {
  /**
   * Returns the job's output properties, or throws to fail the attempt. A cancel interrupts it.
   *
   * @param properties all that the job would see, resolved
   */
  Map<String, String> run(Map<String, String> properties) throws Exception;

  static JobStub succeeds() {
    return succeeds(Map.of());
  }

  static JobStub succeeds(Map<String, String> outputs) {
    Map<String, String> copy = Map.copyOf(outputs);
    return properties -> copy;
  }

  static JobStub fails(String message) {
    return properties -> {
      throw new HowdahException(message);
    };
  }
}
