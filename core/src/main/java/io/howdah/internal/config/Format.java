package io.howdah.internal.config;

import java.util.regex.Pattern;

/** The shapes that the values of Howdah's keys have. */
public enum Format {
  TEXT("(?s).+", "text"),
  USER("[^\\p{Z}\\p{C}:,\"'\\\\]+", "a user name, without spaces or quotes"),
  PRINCIPAL(
      Format.NAME + "(/" + Format.NAME + ")*(@" + Format.NAME + ")?",
      "a Kerberos principal like etl@EXAMPLE.COM"),
  FILE_SYSTEM(
      "(?!https?:)[a-z][a-z0-9]*://" + Format.HOST + "(" + Format.PORT + ")?/?",
      "like hdfs://master:9000"),
  ADDRESS(Format.HOST + "(" + Format.PORT + ")?", "a host or host:port, with no scheme"),
  ADDRESSES(
      Format.SERVER + "(\\s*,\\s*" + Format.SERVER + ")*",
      "like master:9092, or several with commas"),
  THRIFT(
      "thrift://" + Format.SERVER + "/?(\\s*,\\s*thrift://" + Format.SERVER + "/?)*",
      "like thrift://master:9083"),
  URL(
      "https?://" + Format.HOST + "(" + Format.PORT + ")?(/[\\w.~%/+-]*)?",
      "a URL like http://master:8998, with no password in it"),
  PATH("(/|[a-z][a-z0-9]*:/)[^\\p{C}\"]*", "an absolute path or a URI"),
  LOCAL_PATH("[^\\p{C}\"]+", "a path on this machine, written with / or \\\\"),
  DURATION("[1-9]\\d{0,5} ?(ms|s|m|h|d)", "a time like 500ms, 30s, 5m, 2h or 7d"),
  COUNT("[1-9]\\d{0,17}", "a whole number above zero"),
  SWITCH("(?i)true|false", "true or false");

  private static final String NAME = "[^\\p{Z}\\p{C}/@:,*\"'\\\\]+";
  private static final String HOST = "(\\w[\\w.-]*|\\[[\\p{XDigit}:]+])";
  private static final String PORT =
      ":([1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5])";
  private static final String SERVER = HOST + PORT;

  private final Pattern pattern;
  private final String expected;

  Format(String pattern, String expected) {
    this.pattern = Pattern.compile(pattern);
    this.expected = expected;
  }

  public boolean accepts(String value) {
    return pattern.matcher(value).matches();
  }

  /** Completes "must be". */
  public String expected() {
    return expected;
  }
}
