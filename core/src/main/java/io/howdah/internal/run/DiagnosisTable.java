package io.howdah.internal.run;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Secrets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module's known failures, as rows of pattern, cause and fix. The first row that fits wins. */
public final class DiagnosisTable {
  private static final int EVIDENCE_WIDTH = 600;

  private final List<Row> rows;

  /** The cause and the fix may name the pattern's groups as {@code $1}. */
  public record Row(Pattern pattern, String cause, String fix) {}

  public DiagnosisTable(Row... rows) {
    this.rows = List.of(rows);
  }

  public static Row row(String pattern, String cause, String fix) {
    return new Row(Pattern.compile(pattern), cause, fix);
  }

  /** This table, followed by the rows of a more general one. */
  public DiagnosisTable then(DiagnosisTable general) {
    return new DiagnosisTable(
        Stream.concat(rows.stream(), general.rows.stream()).toArray(Row[]::new));
  }

  /** The diagnosis for a log or a message. Its evidence is the line that matched. */
  public Optional<Diagnosis> find(String text) {
    for (Row row : rows) {
      Matcher match = row.pattern().matcher(text);
      if (match.find()) {
        return Optional.of(
            Diagnosis.of(fill(row.cause(), match), lineOf(text, match), fill(row.fix(), match)));
      }
    }
    return Optional.empty();
  }

  /** The diagnosis for an exception and its causes. */
  public Optional<Diagnosis> find(Throwable failure) {
    return find(
        StackTraces.causes(failure).stream()
            .map(Throwable::toString)
            .collect(Collectors.joining("\n")));
  }

  /** The exception for a failed call. The action completes "Could not", as in "read /data". */
  public HowdahException explain(String action, Throwable failure) {
    Diagnosis diagnosis = find(failure).orElseGet(() -> Diagnosis.of(firstLine(failure), "", ""));
    return new HowdahException(message(action, diagnosis), failure);
  }

  public static String message(String action, Diagnosis diagnosis) {
    return "Could not " + action + ": " + diagnosis;
  }

  /** Takes apart the message of an exception that was made from a diagnosis. */
  public static Diagnosis of(HowdahException failure) {
    String[] beforeAndFix = String.valueOf(failure.getMessage()).split("\n  Fix: +", 2);
    String[] causeAndEvidence = beforeAndFix[0].split("\n  Evidence: ", 2);
    return Diagnosis.of(
        causeAndEvidence[0],
        causeAndEvidence.length > 1 ? causeAndEvidence[1] : "",
        beforeAndFix.length > 1 ? beforeAndFix[1] : "");
  }

  private static String firstLine(Throwable failure) {
    return Secrets.mask(failure.toString().lines().findFirst().orElse(""));
  }

  private static String fill(String template, Matcher match) {
    String filled = template;
    for (int group = 1; group <= match.groupCount(); group++) {
      filled = filled.replace("$" + group, Objects.toString(match.group(group), ""));
    }
    return Secrets.mask(filled);
  }

  private static String lineOf(String text, Matcher match) {
    int lineStart = text.lastIndexOf('\n', match.start()) + 1;
    int newline = text.indexOf('\n', match.end());
    int lineEnd = newline < 0 ? text.length() : newline;
    int start = Math.max(lineStart, match.start() - EVIDENCE_WIDTH / 2);
    int end = Math.min(lineEnd, match.end() + EVIDENCE_WIDTH / 2);
    return Secrets.mask(
        (start > lineStart ? "..." : "")
            + text.substring(start, end)
            + (end < lineEnd ? "..." : ""));
  }
}
