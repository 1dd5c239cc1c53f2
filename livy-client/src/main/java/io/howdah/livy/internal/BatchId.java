package io.howdah.livy.internal;

import io.howdah.InvalidInputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What tells one batch from all others. Livy's number alone does not, since it starts again at 0
 * when Livy restarts.
 *
 * @param number Livy's id, or {@link #UNNUMBERED} if the reply that held it was lost
 * @param mark the token in the batch's name; for a batch of another client, {@code x} and a hash of
 *     its name and owner
 * @param applicationId for a batch of another client, its application, if that was known
 */
record BatchId(int number, String mark, @Nullable String applicationId) {
  static final int UNNUMBERED = -1;

  private static final Pattern TEXT =
      Pattern.compile(
          "livy-(\\d{1,9}|new)-(x?[0-9a-f]{" + BatchName.TOKEN_LENGTH + "})(?:-([\\w.-]+))?");

  static BatchId unnumbered(BatchName name) {
    return new BatchId(UNNUMBERED, name.token(), null);
  }

  static BatchId of(BatchView view) {
    String mark = view.mark();
    return new BatchId(view.number(), mark, mark.startsWith("x") ? view.applicationId() : null);
  }

  static BatchId parse(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidInputException(
          "The id \"" + text + "\"",
          List.of(
              "it is not the id() of a LivyRun, which is like livy-7-3f9c0a1b2d4e5f607182. For Livy's own number of a batch, call attach(int)."));
    }
    return new BatchId(
        parts.group(1).equals("new") ? UNNUMBERED : Integer.parseInt(parts.group(1)),
        parts.group(2),
        parts.group(3));
  }

  boolean matches(BatchView view) {
    return (number == UNNUMBERED || number == view.number())
        && mark.equals(view.mark())
        && (applicationId == null
            || applicationId.equals(view.applicationId())
            || view.word().equals("recovering"));
  }

  /** Empty for a batch of another client. */
  Optional<String> tag() {
    return mark.startsWith("x") ? Optional.empty() : Optional.of(BatchName.tagOf(mark));
  }

  @Override
  public String toString() {
    return "livy-"
        + (number == UNNUMBERED ? "new" : number)
        + "-"
        + mark
        + (applicationId == null ? "" : "-" + applicationId);
  }
}
