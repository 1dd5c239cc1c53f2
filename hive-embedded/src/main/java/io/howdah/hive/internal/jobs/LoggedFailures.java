package io.howdah.hive.internal.jobs;

import static java.util.Objects.requireNonNull;

import io.howdah.hadoop.internal.Opens;
import io.howdah.hive.internal.EmbeddedState;
import io.howdah.hive.internal.Execution;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the exception of a task that ran in this JVM. {@link LocalJobRunner} and {@link
 * MapredLocalTask} hand it to their loggers and to nothing else, so those two are wrapped. All that
 * they log still reaches the host's backend.
 */
public final class LoggedFailures {
  private static final Logger LOG = LoggerFactory.getLogger(LoggedFailures.class);

  /** A job's threads descend from the thread that submitted it. */
  private static final InheritableThreadLocal<Supplier<Execution>> LISTENER =
      new InheritableThreadLocal<>();

  static {
    wrap(LocalJobRunner.class, "LOG", LocalJobRunner.LOG);
    wrap(MapredLocalTask.class, "l4j", MapredLocalTask.l4j);
  }

  private LoggedFailures() {}

  /**
   * From now on, the failures of this thread's jobs are evidence for the session's present work.
   */
  public static void listen(EmbeddedState state) {
    LISTENER.set(state::execution);
  }

  private static void wrap(Class<?> owner, String field, Logger logger) {
    Object wrapped =
        Proxy.newProxyInstance(
            Logger.class.getClassLoader(),
            new Class<?>[] {Logger.class},
            (proxy, method, arguments) -> {
              Supplier<Execution> listener = LISTENER.get();
              if (listener != null
                  && arguments != null
                  && arguments[arguments.length - 1] instanceof Throwable thrown) {
                listener.get().addEvidence(ExceptionUtils.getStackTrace(thrown));
              }
              try {
                return method.invoke(logger, arguments);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            });
    try {
      Opens.writeConstant(owner.getField(field), wrapped);
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.debug("The exceptions of local tasks will only be in the log", e);
    }
  }
}
