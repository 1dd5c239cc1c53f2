package io.howdah.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.slf4j.LoggerFactory;

/**
 * Looks for {@link #MARKER}, which a test uses as every password and token, also in Base64. While
 * it is open, all loggers are at DEBUG and write only to it. Closing fails if the marker was seen.
 */
public final class PlantedSecret implements AutoCloseable {
  /** Made of two halves, so that no class file, and so no packaged test class, holds it. */
  public static final String MARKER = String.join("", "Pl4nted", "S3cretXq7");

  private static final List<String> FORMS =
      Stream.concat(Stream.of(MARKER), IntStream.range(0, 3).mapToObj(PlantedSecret::inBase64))
          .toList();

  private final Set<String> sightings = ConcurrentHashMap.newKeySet();
  private final AtomicLong debugLines = new AtomicLong();
  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final Map<Logger, Level> levels = new HashMap<>();
  private final List<Appender<ILoggingEvent>> appenders = new ArrayList<>();
  private final Appender<ILoggingEvent> reader =
      new UnsynchronizedAppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          debugLines.addAndGet(event.getLevel().equals(Level.DEBUG) ? 1 : 0);
          inText(
              "the " + event.getLevel() + " log of " + event.getLoggerName(),
              event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
      };

  public PlantedSecret() {
    root.iteratorForAppenders().forEachRemaining(appenders::add);
    appenders.forEach(root::detachAppender);
    reader.start();
    root.addAppender(reader);
    for (Logger logger : List.of(root, (Logger) LoggerFactory.getLogger("io.howdah"))) {
      levels.put(logger, logger.getLevel());
      logger.setLevel(Level.DEBUG);
    }
  }

  /** The letters that stand for the marker alone, when so many bytes come before it. */
  private static String inBase64(int before) {
    String all =
        Base64.getEncoder()
            .withoutPadding()
            .encodeToString(("-".repeat(before) + MARKER).getBytes(ISO_8859_1));
    return all.substring(4, all.length() - 2);
  }

  /** In a message, a {@code toString} or a configuration. */
  public void inText(String where, Object value) {
    String text = String.valueOf(value);
    for (String form : FORMS) {
      int at = text.indexOf(form);
      if (at >= 0) {
        sightings.add(where + ": " + text.substring(Math.max(0, at - 150), at + form.length()));
      }
    }
  }

  /** In the whole stack trace of a call that must fail. Gives the failure. */
  public Throwable inFailureOf(ThrowingCallable call) {
    Throwable failure = catchThrowable(call);
    assertThat(failure).as("the failure of the call").isNotNull();
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    inText("a " + failure.getClass().getSimpleName(), trace);
    return failure;
  }

  /** In a file's content, and in its entries if it is a jar or a zip, at any depth. */
  public void inBytes(String where, byte[] content) {
    inText(where, new String(content, ISO_8859_1));
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(content))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        inBytes(where + "!" + entry.getName(), zip.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In a file, or all files below a folder. Gives their number. Links are not followed. */
  public int inFiles(Path top) {
    return inFiles(top, file -> true);
  }

  /** Like {@link #inFiles}, but only where the modes from the top down let another user read. */
  public int inFilesThatOthersCanRead(Path top) {
    return inFiles(top, PlantedSecret::isOpenToOthers);
  }

  private int inFiles(Path path, Predicate<Path> wanted) {
    try {
      if (Files.isSymbolicLink(path) || !wanted.test(path)) {
        return 0;
      }
      if (Files.isDirectory(path)) {
        try (Stream<Path> children = Files.list(path)) {
          return children.mapToInt(child -> inFiles(child, wanted)).sum();
        }
      }
      if (!Files.isRegularFile(path)) {
        return 0;
      }
      inBytes(path.toString(), Files.readAllBytes(path));
      return 1;
    } catch (NoSuchFileException justDeleted) {
      return 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isOpenToOthers(Path path) {
    try {
      return !Collections.disjoint(
          Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS),
          Files.isDirectory(path)
              ? Set.of(GROUP_EXECUTE, OTHERS_EXECUTE)
              : Set.of(GROUP_READ, OTHERS_READ));
    } catch (NoSuchFileException justDeleted) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In the arguments of the processes below this JVM that run now. Gives their number. */
  public int inProcessArguments() {
    int count = 0;
    for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
      inText("process " + process.pid(), argumentsOf(process));
      count++;
    }
    return count;
  }

  private static String argumentsOf(ProcessHandle process) {
    try {
      // The JDK gives only the first 4,096 bytes.
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"), ISO_8859_1);
    } catch (IOException notLinuxOrEnded) {
      return process.info().commandLine().orElse("");
    }
  }

  /** How many DEBUG lines were read, for a test to show that logs were searched at all. */
  public long debugLines() {
    return debugLines.get();
  }

  @Override
  public void close() {
    levels.forEach(Logger::setLevel);
    root.detachAppender(reader);
    appenders.forEach(root::addAppender);
    assertThat(sightings).as("the places where the planted secret was found").isEmpty();
  }
}
