package io.howdah.hive.internal.metastore;

import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.spi.LoggingEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes the metastore's Log4j 1 messages on to slf4j. Left alone, Log4j 1 complains on the console
 * that nobody has set it up, and has DataNucleus spell out every debug message.
 */
final class DataNucleusLog extends AppenderSkeleton {
  private static final String NAME = "DataNucleus";

  private DataNucleusLog() {}

  /** Does nothing where Log4j 1 is the host's backend, or is already a bridge to it. */
  static void forward() {
    org.apache.log4j.Logger theirs = org.apache.log4j.Logger.getLogger(NAME);
    boolean isBackend =
        LoggerFactory.getILoggerFactory()
            .getClass()
            .getSimpleName()
            .matches("(Reload4j|Log4j)LoggerFactory");
    if (isBackend || theirs.getAllAppenders().hasMoreElements()) {
      return;
    }
    Logger ours = LoggerFactory.getLogger(NAME);
    theirs.setLevel(
        ours.isTraceEnabled() ? Level.DEBUG : ours.isInfoEnabled() ? Level.INFO : Level.WARN);
    theirs.setAdditivity(false);
    theirs.addAppender(new DataNucleusLog());
  }

  @Override
  protected void append(LoggingEvent event) {
    Logger logger = LoggerFactory.getLogger(event.getLoggerName());
    Throwable thrown =
        event.getThrowableInformation() == null
            ? null
            : event.getThrowableInformation().getThrowable();
    String message = event.getRenderedMessage();
    switch (event.getLevel().toInt()) {
      case Level.FATAL_INT, Level.ERROR_INT -> logger.error(message, thrown);
      case Level.WARN_INT -> logger.warn(message, thrown);
      case Level.INFO_INT -> logger.info(message, thrown);
      default -> logger.trace(message, thrown);
    }
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
