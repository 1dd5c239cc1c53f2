package io.howdah.hive.testkit;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.testkit.internal.HiveExtension;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Gives each test an empty {@link EmbeddedHive}, as a parameter of the test and of its {@code
 * BeforeEach} and {@code AfterEach} methods, and in any instance field of that type.
 *
 * <p>On a method, it adds to the one on the class. Such tests take turns, also when JUnit runs
 * tests in parallel.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(HiveExtension.class)
@ResourceLock("io.howdah.hive.EmbeddedHive")
public @interface WithHive {
  /** Scripts on the classpath to run before each test, in order. */
  String[] scripts() default {};

  /** Variables for the whole test, each as {@code name=value}. */
  String[] hivevar() default {};

  /** Settings for the whole test, each as {@code name=value}. */
  String[] hiveconf() default {};

  /** Stops the clock at this time in the session's zone, as in {@code 2027-01-02T03:04:05}. */
  String now() default "";

  /** The session's time zone, as in {@code Asia/Shanghai}; by default this JVM's. */
  String timeZone() default "";
}
