package io.howdah.yarn.internal;

import io.howdah.internal.Digests;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Catches what a local job's mapper or reducer throws. LocalJobRunner only logs it, so each is run
 * inside one of ours. These class names never leave this JVM.
 */
final class LocalTasks implements AutoCloseable {
  private static final String ID = "howdah.local.job";
  private static final String REAL = "howdah.local.real.";
  private static final Map<String, LocalTasks> WATCHED = new ConcurrentHashMap<>();

  private final String id = Digests.random();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  static LocalTasks watch(Configuration job) {
    LocalTasks tasks = new LocalTasks();
    WATCHED.put(tasks.id, tasks);
    job.set(ID, tasks.id);
    Map.of(
            MRJobConfig.MAP_CLASS_ATTR,
            WatchedMapper.class,
            MRJobConfig.REDUCE_CLASS_ATTR,
            WatchedReducer.class)
        .forEach(
            (key, watched) -> {
              if (job.get(key) != null) {
                job.set(REAL + key, job.get(key));
                job.set(key, watched.getName());
              }
            });
    return tasks;
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure.get());
  }

  @Override
  public void close() {
    WATCHED.remove(id);
  }

  private interface Task<T> {
    void run(T real) throws IOException, InterruptedException;
  }

  @SuppressWarnings("unchecked")
  private static <T> void run(Configuration conf, String key, Task<T> task)
      throws IOException, InterruptedException {
    try {
      task.run((T) ReflectionUtils.newInstance(conf.getClass(REAL + key, null), conf));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      Optional.ofNullable(WATCHED.get(conf.get(ID)))
          .ifPresent(tasks -> tasks.failure.compareAndSet(null, e));
      throw e;
    }
  }

  static final class WatchedMapper extends Mapper<Object, Object, Object, Object> {
    @Override
    public void run(Mapper<Object, Object, Object, Object>.Context context)
        throws IOException, InterruptedException {
      LocalTasks.<Mapper<Object, Object, Object, Object>>run(
          context.getConfiguration(), MRJobConfig.MAP_CLASS_ATTR, real -> real.run(context));
    }
  }

  static final class WatchedReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    public void run(Reducer<Object, Object, Object, Object>.Context context)
        throws IOException, InterruptedException {
      LocalTasks.<Reducer<Object, Object, Object, Object>>run(
          context.getConfiguration(), MRJobConfig.REDUCE_CLASS_ATTR, real -> real.run(context));
    }
  }
}
