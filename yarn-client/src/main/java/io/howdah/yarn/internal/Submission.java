package io.howdah.yarn.internal;

import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.yarn.YarnRun;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** One call of {@code submit}, which runs as the job's user. */
final class Submission {
  /**
   * Lets {@link ShippingRunner}, which Hadoop creates on this thread, find the submission that it
   * serves.
   */
  private static final ThreadLocal<@Nullable Submission> CURRENT = new ThreadLocal<>();

  private final Session session;
  private final JobSpec spec;
  private @Nullable OutputSwap swap;
  private @Nullable RunId earlier;
  private @Nullable OutcomeUnknownException unsettled;
  private List<String> uploaded = List.of();

  Submission(Session session, JobSpec spec) {
    this.session = session;
    this.spec = spec;
  }

  /** The submission on this thread, or one with no options for a job that submits itself. */
  static Submission current(Session session) {
    return Objects.requireNonNullElseGet(
        CURRENT.get(), () -> new Submission(session, JobSpec.EMPTY));
  }

  YarnRun start() throws Exception {
    String key = spec.idempotencyKey();
    if (session.isLocal()) {
      return session.localJobs.once(
          key, () -> submit(job -> session.localJobs.start(job, spec, swap)));
    }
    Optional<RunId> known = key == null ? Optional.empty() : session.claims.find(key);
    if (known.isPresent()) {
      return new RemoteRun(session, known.get(), List.of());
    }
    try {
      return submit(this::toYarn);
    } catch (Exception e) {
      // A rival with the same key may have got in first, and may even have made the output by now.
      Optional<RunId> rival =
          Optional.ofNullable(earlier)
              .or(
                  () ->
                      key != null && e instanceof InvalidInputException
                          ? session.claims.find(key)
                          : Optional.empty());
      return new RemoteRun(session, rival.orElseThrow(() -> e), List.of());
    }
  }

  private interface Engine {
    YarnRun start(Job job) throws Exception;
  }

  private YarnRun submit(Engine engine) throws Exception {
    Job job = spec.toJob(session.newConfiguration(), session.hadoop());
    Preflight.check(job, spec.overwrite(), session.hadoop());
    if (!spec.overwrite()) {
      return engine.start(job);
    }
    OutputSwap begun = session.swaps.begin(Preflight.output(job).orElseThrow());
    swap = begun;
    FileOutputFormat.setOutputPath(job, begun.newOutput());
    job.getConfiguration()
        .set(
            MRJobConfig.JOB_TAGS,
            Stream.concat(
                    job
                        .getConfiguration()
                        .getTrimmedStringCollection(MRJobConfig.JOB_TAGS)
                        .stream(),
                    Stream.of(begun.tag()))
                .collect(Collectors.joining(",")));
    YarnRun run;
    try {
      run = engine.start(job);
    } catch (OutcomeUnknownException e) {
      throw e;
    } catch (Exception e) {
      try {
        session.swaps.discard(begun.token());
      } catch (HowdahException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    // Watched from now on, so that the output is published even if nobody waits.
    var unused = run.completion();
    return run;
  }

  private YarnRun toYarn(Job job) throws IOException, InterruptedException, ClassNotFoundException {
    CURRENT.set(this);
    try {
      job.submit();
    } finally {
      CURRENT.remove();
    }
    if (unsettled != null) {
      throw unsettled;
    }
    return new RemoteRun(session, idOf(job.getJobID()), uploaded);
  }

  JobSpec spec() {
    return spec;
  }

  RunId idOf(JobID job) {
    return new RunId(job, swap == null ? null : swap.token());
  }

  /**
   * Keeps the exception for {@code submit} to throw. A job that submits itself finds out when it
   * polls.
   */
  void unsettled(OutcomeUnknownException e) {
    unsettled = e;
  }

  void uploaded(List<String> names) {
    uploaded = names;
  }

  /**
   * Runs the call that hands the job to YARN, unless another submit with the same key got there
   * first.
   */
  void once(JobID job, Path jobFolder, Runnable handOver) {
    String key = spec.idempotencyKey();
    if (key == null) {
      handOver.run();
      return;
    }
    earlier = session.claims.once(key, idOf(job), jobFolder, handOver).orElse(null);
    if (earlier != null) {
      throw new HowdahException("The idempotency key belongs to " + earlier + ".");
    }
  }
}
