package io.howdah.yarn.internal;

import io.howdah.OutcomeUnknownException;
import io.howdah.yarn.YarnRun;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of a local config, which run in this JVM and live as long as their client. Thread-safe.
 */
final class LocalJobs implements AutoCloseable {
  private final Session session;
  private final Map<String, LocalRun> byId = new ConcurrentHashMap<>();
  private final Map<String, YarnRun> byKey = new HashMap<>();

  LocalJobs(Session session) {
    this.session = session;
  }

  synchronized YarnRun once(@Nullable String key, Callable<YarnRun> submit) throws Exception {
    YarnRun run = key == null ? null : byKey.get(key);
    if (run == null) {
      run = submit.call();
    }
    if (key != null) {
      byKey.put(key, run);
    }
    return run;
  }

  YarnRun start(Job job, JobSpec spec, @Nullable OutputSwap swap)
      throws IOException, InterruptedException, ClassNotFoundException {
    spec.localCacheFiles().forEach(file -> job.addCacheFile(Shipper.named(file.toUri(), null)));
    // Hadoop copies job.xml, secrets and all, to a file that anyone who gets this far can read.
    Configuration conf = job.getConfiguration();
    FileSystem.mkdirs(
        FileSystem.getLocal(conf),
        new Path(conf.get(MRConfig.LOCAL_DIR).split(",")[0], "localRunner"),
        new FsPermission((short) 0700));
    LocalTasks tasks = LocalTasks.watch(job.getConfiguration());
    try {
      job.submit();
    } catch (IOException | InterruptedException | ClassNotFoundException | RuntimeException e) {
      tasks.close();
      throw e;
    }
    LocalRun run = new LocalRun(session, job, tasks, swap);
    byId.put(run.id(), run);
    return run;
  }

  YarnRun attach(String id) {
    return Optional.ofNullable(byId.get(id))
        .orElseThrow(
            () ->
                new OutcomeUnknownException(
                    id,
                    "This client did not start "
                        + id
                        + ". A job in this JVM is known only to the client that started it.",
                    null));
  }

  @Override
  public void close() {
    byId.values().forEach(LocalRun::stop);
  }
}
