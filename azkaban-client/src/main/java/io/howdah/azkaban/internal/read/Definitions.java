package io.howdah.azkaban.internal.read;

import com.google.common.primitives.Bytes;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The kinds of file that Azkaban's loader reads. */
public final class Definitions {
  public static final String JOB = ".job";
  public static final String PROPERTIES = ".properties";
  public static final String FLOW = ".flow";
  public static final String PROJECT = ".project";

  private static final int MAX_BYTES = 10 << 20;

  private Definitions() {}

  /** Whether the loader takes the file for one of this kind. It passes over hidden files. */
  public static boolean is(String suffix, String path) {
    return path.endsWith(suffix) && path.charAt(path.lastIndexOf('/') + 1) != '.';
  }

  /** The file's name without its folder and suffix. */
  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }

  /** The file's bytes, or else an error. */
  public static Optional<byte[]> read(String path, Content content, Findings findings) {
    try (InputStream in = content.open()) {
      // Nearly all of these files are small, and the JDK's first buffer is not.
      byte[] head = in.readNBytes(512);
      byte[] bytes = head.length < 512 ? head : Bytes.concat(head, in.readNBytes(MAX_BYTES));
      if (bytes.length <= MAX_BYTES) {
        return Optional.of(bytes);
      }
      findings.error(Origin.of(path, 0), "this file is past the limit of 10 MiB. Split it.");
    } catch (IOException e) {
      findings.error(Origin.of(path, 0), "this file cannot be read: " + e + ".");
    }
    return Optional.empty();
  }
}
