package io.howdah.internal.versions;

import io.howdah.HowdahException;

/**
 * From Java 23 on, a new thread does not inherit the {@code Subject} in which Hadoop keeps its
 * user, and Hadoop before 3.4.3 cannot ask for that subject at all.
 */
public final class NewJava {
  private static final int FIRST = 23;

  private NewJava() {}

  public static boolean includes(int java) {
    return java >= FIRST;
  }

  /**
   * Throws if that is such a Java.
   *
   * @param orElse a way out other than an older JDK, which completes "Use Java 17 or 21, or"
   */
  public static void refuse(int java, String what, String why, String orElse) {
    if (includes(java)) {
      throw new HowdahException(
          what
              + " does not work on Java "
              + java
              + ": "
              + why
              + ". Use Java 17 or 21, or "
              + orElse
              + ".");
    }
  }

  /** For an engine whose own threads go to a cluster. */
  public static void refuseOnCluster(String engine, String orElse) {
    refuse(
        Runtime.version().feature(),
        engine,
        "its threads would act as this machine's user, and not as yours",
        orElse);
  }
}
