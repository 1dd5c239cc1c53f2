package io.howdah.hive.internal.jobs;

import io.howdah.HowdahException;
import io.howdah.hive.internal.EmbeddedState;
import io.howdah.hive.internal.Execution;
import java.util.Collections;
import java.util.HashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.TaskFactory;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapper;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** What the stages of a query that run a job have in common. */
public final class Stages {
  /**
   * Hive's tasks keep state in static fields, as if each had a JVM to itself: a LIMIT that is
   * reached in one job would end the input of another. So jobs in this JVM take turns.
   */
  private static final Lock TURN = new ReentrantLock(true);

  private Stages() {}

  /** Has Hive plan with Howdah's subclasses, which act as Hive's own outside Howdah's sessions. */
  public static void install() {
    TaskFactory.taskvec.add(0, new TaskFactory.TaskTuple<>(MapredWork.class, MapReduceStage.class));
    TaskFactory.taskvec.add(0, new TaskFactory.TaskTuple<>(TezWork.class, TezStage.class));
    try {
      // Outside HiveServer2, the plans of all sessions are kept in one plain HashMap.
      Object plans = FieldUtils.readDeclaredStaticField(Utilities.class, "gWorkMap", true);
      FieldUtils.writeDeclaredField(
          plans, "gWorkMap", Collections.synchronizedMap(new HashMap<>()), true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs a stage's job, which a stop of the session's work kills. */
  static int run(EmbeddedState state, Task<?> stage, IntSupplier job) {
    Execution execution = state.execution();
    boolean local = state.shipper().isEmpty();
    if (local) {
      awaitTurn(execution);
      ExecMapper.setDone(false);
    }
    Runnable kill =
        () -> {
          stage.shutdown();
          if (local) {
            // Hadoop only interrupts a task's thread, which would read on.
            ExecMapper.setDone(true);
          }
        };
    try (var unused = execution.onStop(kill)) {
      return job.getAsInt();
    } finally {
      execution.jobEnded();
      if (local) {
        TURN.unlock();
      }
    }
  }

  private static void awaitTurn(Execution execution) {
    try (var unused = execution.interruptOnStop()) {
      TURN.lockInterruptibly();
    } catch (InterruptedException e) {
      throw new HowdahException("The job was stopped while it waited for its turn.", e);
    }
  }
}
