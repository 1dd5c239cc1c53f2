package io.howdah.azkaban.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.RunProperties;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * One try at one job.
 *
 * @param properties resolved
 * @param stem the start of the paths of this attempt's private files
 * @param loader sees the classes of the job and of whoever submitted it
 */
record Attempt(JobSpec job, Map<String, String> properties, Path stem, ClassLoader loader) {
  /** The value of a key, or a failure in Azkaban's own words. */
  static String require(Map<String, String> properties, String key) {
    String value = properties.get(key);
    if (value == null) {
      throw new HowdahException("Missing required property '" + key + "'");
    }
    return value;
  }

  Path directory() {
    return Path.of(require(properties, RunProperties.WORKING_DIR));
  }

  Path file(String suffix) {
    return Path.of(stem + suffix);
  }

  Path log() {
    return logOf(stem);
  }

  static Path logOf(Path stem) {
    return Path.of(stem + ".log");
  }

  void log(String text) {
    log(stem, text);
  }

  /** Adds whole lines. Not through a channel, which the interrupt of a cancel would close. */
  static void log(Path stem, String text) {
    try (RandomAccessFile out = new RandomAccessFile(logOf(stem).toFile(), "rw")) {
      out.seek(Math.max(0, out.length() - 1));
      int last = out.read();
      if (last >= 0 && last != '\n') {
        out.write('\n');
      }
      out.write((text + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new HowdahException("Cannot write the log " + logOf(stem) + ": " + e, e);
    }
  }
}
