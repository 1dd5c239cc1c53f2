package io.howdah.internal.run;

import io.howdah.internal.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the exception that matters among the Java stack traces in a log. */
public final class StackTraces {
  private static final Pattern FRAME =
      Pattern.compile(
          "\\s+(?:at (?:\\S+/)?(\\S+\\(.*\\))|\\.\\.\\. \\d+ (?:more|common frames)).*");
  private static final Pattern HEADER =
      Pattern.compile("(?<![\\w$.])(?:[a-z]\\w*\\.)+[A-Z][\\w$]*(?:: .*)?$");
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|scala|org\\.apache|com\\.google|com\\.fasterxml|com\\.alibaba|io\\.netty|org\\.slf4j|py4j)\\.");

  private StackTraces() {}

  /**
   * A root exception, and the nearest frame outside the JDK and the frameworks, if there is one.
   */
  public record Thrown(String exception, Optional<String> usersFrame) {
    @Override
    public String toString() {
      return Secrets.mask(exception) + usersFrame.map(frame -> "\nat " + frame).orElse("");
    }
  }

  /** The exception and its causes, outermost first. */
  public static List<Throwable> causes(Throwable failure) {
    Set<Throwable> chain = new LinkedHashSet<>();
    Throwable next = failure;
    while (next != null && chain.add(next)) {
      next = next.getCause();
    }
    return List.copyOf(chain);
  }

  /**
   * The root of the first trace that passes through the user's code, or else of the first trace.
   */
  public static Optional<Thrown> find(String log) {
    List<Thrown> traces = all(log);
    return traces.stream()
        .filter(trace -> trace.usersFrame().isPresent())
        .findFirst()
        .or(() -> traces.stream().findFirst());
  }

  /** The root of each trace, in order. */
  public static List<Thrown> all(String log) {
    List<Thrown> traces = new ArrayList<>();
    List<String> lines = log.lines().toList();
    int textStart = 0;
    for (int i = 0; i < lines.size(); i++) {
      if (!FRAME.matcher(lines.get(i)).matches()) {
        continue;
      }
      List<String> header = header(lines.subList(textStart, i));
      Optional<String> usersFrame = Optional.empty();
      for (; i < lines.size(); i++) {
        Matcher frame = FRAME.matcher(lines.get(i));
        if (!frame.matches()) {
          break;
        }
        if (usersFrame.isEmpty()
            && frame.group(1) != null
            && !FRAMEWORK.matcher(frame.group(1)).lookingAt()) {
          usersFrame = Optional.of(frame.group(1));
        }
      }
      textStart = i;
      add(traces, header, usersFrame);
    }
    return traces;
  }

  private static void add(List<Thrown> traces, List<String> header, Optional<String> usersFrame) {
    if (header.isEmpty() || header.get(0).strip().startsWith("Suppressed: ")) {
      return;
    }
    String first = header.get(0);
    Matcher name = HEADER.matcher(first);
    String exception =
        Stream.concat(Stream.of(name.find() ? name.group() : first), header.stream().skip(1))
            .collect(Collectors.joining("\n"));
    if (first.strip().startsWith("Caused by: ") && !traces.isEmpty()) {
      Thrown outer = traces.remove(traces.size() - 1);
      traces.add(new Thrown(exception, usersFrame.or(outer::usersFrame)));
    } else {
      traces.add(new Thrown(exception, usersFrame));
    }
  }

  /** The last line that names an exception, with the further lines of its message. */
  private static List<String> header(List<String> text) {
    for (int i = text.size() - 1; i >= Math.max(0, text.size() - 50); i--) {
      if (HEADER.matcher(text.get(i)).find()) {
        return text.subList(i, text.size());
      }
    }
    return List.of();
  }
}
