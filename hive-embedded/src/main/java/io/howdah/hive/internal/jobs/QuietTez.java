package io.howdah.hive.internal.jobs;

import io.howdah.hive.internal.Calls;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import javassist.bytecode.Opcode;
import org.apache.tez.dag.app.AppContext;
import org.apache.tez.runtime.RuntimeTask;
import org.apache.tez.runtime.task.TaskReporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Three classes of Tez mark each job and task on {@code System.out} and {@code System.err}, which
 * in local mode are the application's. So they are loaded without those calls, before Tez would.
 */
final class QuietTez {
  private static final Logger LOG = LoggerFactory.getLogger(QuietTez.class);

  private static boolean loaded;

  private QuietTez() {}

  static synchronized void load() {
    if (!loaded) {
      loaded = true;
      load("LogicalIOProcessorRuntimeTask", RuntimeTask.class);
      load("TezChild", TaskReporter.class);
      load("DAGAppMaster", AppContext.class);
    }
  }

  private static void load(String name, Class<?> neighbour) {
    try {
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
          .defineClass(
              Calls.replace(
                  neighbour.getClassLoader(),
                  neighbour.getPackageName() + "." + name,
                  Map.of(
                      "java.io.PrintStream.println(Ljava/lang/String;)V",
                      code -> code.addOpcode(Opcode.POP2))));
    } catch (IOException | IllegalAccessException | LinkageError e) {
      LOG.debug("The application has loaded {} itself, so it will print", name, e);
    }
  }
}
