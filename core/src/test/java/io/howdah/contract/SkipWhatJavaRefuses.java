package io.howdah.contract;

import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * Skips a test that needs what Howdah refuses on this JDK. JUnit finds it through a service file.
 * On Java 17 and 21 it does nothing, so it cannot hide a wrong refusal there. It names no class of
 * Howdah's, since the packager would follow the service file to it.
 *
 * <p>JUnit shows no extension the failure to resolve a constructor's parameter, so a test takes its
 * cluster in a method.
 */
public final class SkipWhatJavaRefuses
    implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler {
  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw judged(failure);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw judged(failure);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw judged(failure);
  }

  /** A clean-up has nothing to close after a refused set-up. */
  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    if (context.getExecutionException().filter(SkipWhatJavaRefuses::isRefusal).isEmpty()) {
      throw judged(failure);
    }
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    handleAfterEachMethodExecutionException(context, failure);
  }

  private static Throwable judged(Throwable failure) {
    return isRefusal(failure) ? new TestAbortedException(failure.getMessage(), failure) : failure;
  }

  private static boolean isRefusal(Throwable failure) {
    return Runtime.version().feature() > 21
        && Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(20)
            .anyMatch(
                cause -> String.valueOf(cause.getMessage()).contains(" does not work on Java "));
  }
}
