package io.howdah.azkaban;

import io.howdah.InvalidInputException;
import io.howdah.Run;
import io.howdah.azkaban.internal.model.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A run of a flow, here or on the server. In {@link #logs()} each line starts with its job's name,
 * as in {@code [load] }.
 */
public interface FlowRun extends Run {
  /** Every job, with the jobs of an embedded flow after the job that embeds it. */
  List<JobStatus> jobs();

  /**
   * The job of this name.
   *
   * @throws InvalidInputException if there is none
   */
  default JobStatus job(String name) {
    return Names.find("The run", "job", name, jobs(), JobStatus::name);
  }

  /** The state of every job, by its name. */
  default Map<String, JobState> states() {
    Map<String, JobState> states = new LinkedHashMap<>();
    jobs().forEach(job -> states.put(job.name(), job.state()));
    return Collections.unmodifiableMap(states);
  }

  /** One job's log so far, over all its attempts. Close the stream if you leave it early. */
  Stream<String> logs(String job);
}
