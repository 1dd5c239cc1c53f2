package io.howdah.hive.internal.metastore;

import io.howdah.hive.internal.Calls;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import javassist.bytecode.Bytecode;
import javassist.bytecode.Opcode;

/**
 * Loads a Derby that writes the same database each time. Derby makes its ids, the names of
 * constraints and its catalog's timestamps from the clock and the free memory.
 */
final class StoppedClock extends ClassLoader {
  /** In the past, so that no id which a running Derby makes later can be the same. */
  private static final long NOW = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();

  private static final Map<String, Consumer<Bytecode>> CONSTANTS =
      Map.of(
          "java.lang.System.currentTimeMillis()J",
          code -> code.addLconst(NOW),
          "java.lang.Runtime.freeMemory()J",
          code -> {
            code.addOpcode(Opcode.POP);
            code.addLconst(1);
          });

  StoppedClock() {
    super(StoppedClock.class.getClassLoader());
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("org.apache.derby.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? findClass(name) : loaded;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      byte[] bytes = Calls.replace(this, name, CONSTANTS);
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
