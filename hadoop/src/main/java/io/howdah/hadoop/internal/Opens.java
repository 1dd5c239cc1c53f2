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

  /** Replaces the value of a static final field, in a class that has been initialized. */
  public static void writeConstant(Field field, Object value) throws ReflectiveOperationException {
    Object unsafe = unsafe();
    unsafe
        .getClass()
        .getMethod("putObjectVolatile", Object.class, long.class, Object.class)
        .invoke(unsafe, locate("Base", field), locate("Offset", field), value);
  }

  /** The JDK's own lookup, which only {@code sun.misc.Unsafe} can read from outside. */
  private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Field lookup = MethodHandles.lookup().getClass().getDeclaredField("IMPL_LOOKUP");
    Object unsafe = unsafe();
    return (MethodHandles.Lookup)
        unsafe
            .getClass()
            .getMethod("getObject", Object.class, long.class)
            .invoke(unsafe, locate("Base", lookup), locate("Offset", lookup));
  }

  private static Object locate(String part, Field field) throws ReflectiveOperationException {
    Object unsafe = unsafe();
    return unsafe.getClass().getMethod("staticField" + part, Field.class).invoke(unsafe, field);
  }

  private static Object unsafe() throws ReflectiveOperationException {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return instance.get(null);
  }
}
