package io.howdah.testkit;

import io.howdah.testkit.internal.MiniClusterExtension;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a JUnit test a {@code ClusterConfig} or a {@link MiniCluster} as a parameter. Tests that
 * ask for the same services share one cluster, which ends with the test run.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(MiniClusterExtension.class)
public @interface WithMiniCluster {
  MiniService[] value();
}
