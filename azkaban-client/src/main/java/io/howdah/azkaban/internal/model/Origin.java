package io.howdah.azkaban.internal.model;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Where a job or a flow was written.
 *
 * @param keyLines the line of each key, where that is known
 */
public record Origin(String file, int line, Map<String, Integer> keyLines) {
  private static final StackWalker STACK = StackWalker.getInstance();
  private static final Pattern OURS =
      Pattern.compile(
          "io\\.howdah\\.azkaban\\.((FlowJob|Flow|AzkabanProject)(\\$Builder)?|internal\\.model\\.(Origin|JobSpec))");

  public static Origin of(String file, int line) {
    return new Origin(file, line, Map.of());
  }

  /** The line of the user's source that called into the model. */
  public static Origin ofCaller() {
    return STACK
        .walk(
            frames ->
                frames.filter(frame -> !OURS.matcher(frame.getClassName()).matches()).findFirst())
        .map(
            frame ->
                of(
                    Objects.requireNonNullElse(frame.getFileName(), frame.getClassName()),
                    Math.max(0, frame.getLineNumber())))
        .orElseGet(() -> of("", 0));
  }

  /** The line of this key, or else the first line. */
  public Origin at(String key) {
    return of(file, keyLines.getOrDefault(key, line));
  }

  public boolean isJobFile() {
    return file.endsWith(".job");
  }
}
