package io.howdah.internal;

import java.util.regex.Pattern;

/** Tells which settings are secret, so that they stay out of messages and job configurations. */
public final class Secrets {
  public static final String MASK = "******";
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)(password|passwd|pwd|passphrase|secret|token|credentials?|authorization|jaas\\.config"
              + "|user\\.info|(secret|access|private|api|encryption|keystore)[._-]?key(_id)?"
              + "|\\.(account\\.key|client\\.secret|sas\\.fixed\\.token)\\..*)$");
  private static final Pattern INSIDE_VALUE =
      Pattern.compile(
          "(?i)(?<=://)[^/\\s]+:[^/\\s]+(?=@)"
              + "|(?<=(password|pwd|secret|token|delegation)=)(\"(\\\\.|[^\"\\\\\\n])*+\"|[^&;\\s]+)");

  private Secrets() {}

  /** Whether the value is a secret by its key's name, or holds one, as a JDBC URL may. */
  public static boolean isSecret(String key, String value) {
    return !mask(key, value).equals(value);
  }

  /** The value as it may be shown. */
  public static String mask(String key, String value) {
    boolean isSwitch = value.isEmpty() || value.equals("true") || value.equals("false");
    return !isSwitch && SECRET_KEY.matcher(key).find() ? MASK : mask(value);
  }

  /** The text without the passwords in its URLs and {@code password=} pairs. */
  public static String mask(String text) {
    return INSIDE_VALUE.matcher(text).replaceAll(MASK);
  }
}
