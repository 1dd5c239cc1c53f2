package io.howdah.hadoop.internal;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Collectors;

/** Opens packages of {@code java.base} to the classpath, as {@code --add-opens} would have. */
public final class Opens {
  private Opens() {}

  /**
   * Opens those of the packages that are still closed to the module of the given class.
   *
   * @param engine who needs them, as in "Hive"
   * @throws HowdahException with the exact flags, if that is switched off or the JVM forbids it
   */
  public static void require(
      ClusterConfig config, String engine, Class<?> user, List<String> packages) {
    Module base = Object.class.getModule();
    List<String> closed =
        packages.stream().filter(name -> !base.isOpen(name, user.getModule())).toList();
    if (closed.isEmpty()) {
      return;
    }
    String cure = " Start the JVM with: " + flags(closed);
    if (!Keys.OPEN_PACKAGES.isOn(config)) {
      throw new HowdahException(
          engine
              + " needs packages that are closed, and "
              + Keys.OPEN_PACKAGES.name()
              + " is false."
              + cure);
    }
    try {
      var open =
          trustedLookup()
              .findVirtual(
                  Module.class,
                  "implAddOpensToAllUnnamed",
                  MethodType.methodType(void.class, String.class));
      for (String name : closed) {
        open.invoke(base, name);
      }
    } catch (Throwable e) {
      throw new HowdahException(
          engine + " needs packages that this JVM does not let Howdah open." + cure, e);
    }
  }

  public static String flags(List<String> packages) {
    return packages.stream()
        .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
        .collect(Collectors.joining(" "));
  }

  /** The JDK's own lookup, which only {@code sun.misc.Unsafe} can read from outside. */
  private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field lookup = MethodHandles.lookup().getClass().getDeclaredField("IMPL_LOOKUP");
    Object holder = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup);
    Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
    return (MethodHandles.Lookup)
        type.getMethod("getObject", Object.class, long.class).invoke(unsafe, holder, offset);
  }
}
