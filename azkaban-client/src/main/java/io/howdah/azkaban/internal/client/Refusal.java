package io.howdah.azkaban.internal.client;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.Secrets;
import io.howdah.internal.run.DiagnosisTable;
import org.apache.commons.text.StringEscapeUtils;

/** The server understood a call, and said no. */
final class Refusal extends HowdahException {
  private static final long serialVersionUID = 1L;

  private static final DiagnosisTable TABLE =
      new DiagnosisTable(
          DiagnosisTable.row(
              "Incorrect Login",
              "the server refused the login.",
              "check howdah.user and howdah.azkaban.password."),
          DiagnosisTable.row(
              "the number of sessions for this user and IP",
              "this user has as many sessions from this machine as the server allows.",
              "share one client and close it, or have an admin raise azkaban.session.max_number_per_ip_per_user."),
          DiagnosisTable.row(
              // Only executeFlow quotes the name, and it says this in place of "permission denied".
              "Project '[^']*' doesn't exist",
              "the user may see the project, but lacks the permission to execute it.",
              "have an admin of the project grant EXECUTE."),
          DiagnosisTable.row(
              "has more than (\\d+) concurrent runs",
              "more than $1 of its executions are running.",
              "wait for one, or have an admin raise azkaban.max.concurrent.runs.oneflow."),
          DiagnosisTable.row(
              "(?i)permission denied|(doesn't|does not) have .*(permission|access)|no permission|is"
                  + " not an ADMIN",
              "the user lacks the permission.",
              "have an admin of the project grant it."),
          DiagnosisTable.row(
              "is already running",
              "it is already running.",
              "wait for that execution, or pass FlowOptions.builder().concurrent()."),
          DiagnosisTable.row(
              "Project .* (doesn't|does not) exist",
              "there is no such project.",
              "check its name, or upload it first."),
          DiagnosisTable.row(
              "can not be parsed to quartz cron",
              "the cron expression is not valid.",
              "use Quartz's syntax, as in 0 30 2 ? * MON-FRI."),
          DiagnosisTable.row(
              "is locked|has UPLOAD LOCK on",
              "it is locked.",
              "have an admin of the project unlock it."));

  private final String said;

  private Refusal(String message, String said) {
    super(message);
    this.said = said;
  }

  /** The action completes "Could not". The server's words may be HTML. */
  static Refusal of(String action, String html) {
    String said =
        StringEscapeUtils.unescapeHtml4(
                html.replaceAll("(<br/?>)+", "\n").replaceAll("</?font[^>]*>", ""))
            .strip();
    Diagnosis diagnosis =
        TABLE
            .find(said)
            .orElseGet(() -> Diagnosis.of("the server refused.", Secrets.mask(said), ""));
    return new Refusal(DiagnosisTable.message(action, diagnosis), said);
  }

  /** Whether the server's own words hold this text. */
  boolean says(String text) {
    return said.contains(text);
  }
}
