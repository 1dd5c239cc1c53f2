package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.internal.Spelling;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job with all that is known of its properties before a run.
 *
 * @param inherited what its project and the flows around it set
 * @param perhaps keys that may be set, to values that are not known
 */
record JobView(JobSpec job, Map<String, String> inherited, Set<String> perhaps, Findings findings) {
  @Nullable String get(String key) {
    String value = job.properties().get(key);
    if (value == null) {
      value = inherited.get(key);
    }
    return value == null ? job.home().shared().get(key) : value;
  }

  boolean mayHave(String key) {
    return get(key) != null || perhaps.contains(key);
  }

  /** The value of a key that the job cannot run without, or a warning. */
  @Nullable String require(String key) {
    if (!mayHave(key)) {
      warn(
          JobTypes.TYPE,
          "has no \"%s\", which a %s job needs.%s"
              .formatted(
                  key,
                  job.type(),
                  Spelling.nearest(key, job.properties().keySet(), 2)
                      .map(near -> " Is \"" + near + "\" misspelt?")
                      .orElse(" Add it.")));
    }
    return get(key);
  }

  /** The message goes on from the job's name. */
  void warn(String key, String message) {
    findings.warn(job.origin().at(key), job.title() + " " + message);
  }

  void error(String key, String message) {
    findings.error(job.origin().at(key), job.title() + " " + message);
  }
}
