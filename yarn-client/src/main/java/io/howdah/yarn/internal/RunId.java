package io.howdah.yarn.internal;

import io.howdah.InvalidInputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.jspecify.annotations.Nullable;

/**
 * A job's id, which holds its ResourceManager's start time and so is never used twice, and the
 * token of its {@link OutputSwap} if it has one.
 */
record RunId(JobID job, @Nullable String swap) {
  private static final Pattern FORM =
      Pattern.compile("(?:job|application)_(\\d{1,18})_(\\d{1,9})(?:\\+(\\p{XDigit}{32}))?");

  // The old API's JobID is a subclass that never equals the new one.
  RunId {
    job = new JobID(job.getJtIdentifier(), job.getId());
  }

  static RunId parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidInputException(
          "The run id",
          List.of(
              "\"" + text + "\" is not the id of a MapReduce job, such as job_1767362111_0007."));
    }
    return new RunId(new JobID(parts.group(1), Integer.parseInt(parts.group(2))), parts.group(3));
  }

  ApplicationId application() {
    return TypeConverter.toYarn(job).getAppId();
  }

  @Override
  public String toString() {
    return swap == null ? job.toString() : job + "+" + swap;
  }
}
