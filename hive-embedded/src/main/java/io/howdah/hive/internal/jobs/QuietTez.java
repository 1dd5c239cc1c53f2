package io.howdah.hive.internal.jobs;

import io.howdah.hive.internal.Calls;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import javassist.bytecode.Opcode;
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
      load("org.apache.tez.runtime.", "LogicalIOProcessorRuntimeTask", "RuntimeTask");
      load("org.apache.tez.runtime.task.", "TezChild", "TaskReporter");
      load("org.apache.tez.dag.app.", "DAGAppMaster", "AppContext");
    }
  }

  /** Only another class of its package gives the right to define one. */
  private static void load(String place, String name, String neighbourName) {
    try {
      Class<?> neighbour =
          Class.forName(place + neighbourName, false, QuietTez.class.getClassLoader());
      MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
          .defineClass(
              Calls.replace(
                  neighbour.getClassLoader(),
                  place + name,
                  Map.of(
                      "java.io.PrintStream.println(Ljava/lang/String;)V",
                      code -> code.addOpcode(Opcode.POP2))));
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      LOG.debug("Tez's {} stays as it is, and will print", name, e);
    }
  }
}
