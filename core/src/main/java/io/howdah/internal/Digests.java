package io.howdah.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;

/** Short names that stand for content. */
public final class Digests {
  private static final int BYTES = 16;

  private Digests() {}

  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  /** The first 128 bits, in lower-case hex. */
  public static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
  }

  public static String of(String text) {
    MessageDigest digest = start();
    digest.update(text.getBytes(UTF_8));
    return finish(digest);
  }

  /** A name of the same shape that nothing else has. */
  public static String random() {
    return UUID.randomUUID().toString().replace("-", "");
  }
}
