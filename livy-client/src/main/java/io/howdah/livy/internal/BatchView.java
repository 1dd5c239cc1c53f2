package io.howdah.livy.internal;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONArray;
import com.alibaba.fastjson2.JSONObject;
import io.howdah.RunState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Livy says of a batch.
 *
 * @param word Livy's word for the state
 * @param logEnd the last ten lines of the log; none if the caller may not read it
 */
record BatchView(
    int number,
    @Nullable String name,
    @Nullable String owner,
    @Nullable String proxyUser,
    String word,
    @Nullable String applicationId,
    @Nullable String sparkUiUrl,
    List<String> logEnd) {

  private static final int LOG_END = 10;

  static BatchView of(JSONObject json) {
    JSONObject info = json.getJSONObject("appInfo");
    return new BatchView(
        requireNonNull(json.getInteger("id"), "id"),
        json.getString("name"),
        json.getString("owner"),
        json.getString("proxyUser"),
        requireNonNull(json.getString("state"), "state").toLowerCase(Locale.ROOT),
        json.getString("appId"),
        info == null ? null : info.getString("sparkUiUrl"),
        lines(json.getJSONArray("log")));
  }

  /** SparkYarnApp logs an exception's message, which may be null. */
  static List<String> lines(@Nullable JSONArray log) {
    List<String> lines = new ArrayList<>();
    if (log != null) {
      log.forEach(line -> lines.add(Objects.toString(line, "")));
    }
    return lines;
  }

  /** Empty for a word that no known version of Livy has. */
  Optional<RunState> state() {
    return Optional.ofNullable(
        switch (word) {
          case "not_started", "starting", "recovering" -> RunState.QUEUED;
          case "idle", "running", "busy", "shutting_down" -> RunState.RUNNING;
          case "success" -> RunState.SUCCEEDED;
          case "error", "dead" -> RunState.FAILED;
          case "killed" -> RunState.CANCELLED;
          default -> null;
        });
  }

  boolean hasEnded() {
    return state().filter(RunState::isFinal).isPresent();
  }

  boolean isOnYarn() {
    return applicationId != null
        ? applicationId.startsWith("application_")
        : logEnd.contains("\nYARN Diagnostics: ");
  }

  /**
   * SessionManager.register lists a batch before it starts it, and leaves it listed for ever if the
   * start throws. A batch that did start has a heading in its log.
   */
  boolean looksLikeGhost() {
    return word.equals("starting") && logEnd.isEmpty();
  }

  /** Whether warnings may have pushed all else out of {@link #logEnd}. */
  boolean endsInWarningsAlone() {
    return logEnd.size() >= LOG_END
        && BatchLog.of(logEnd, 0).lines().stream().allMatch(line -> line.contains("WARN"));
  }

  Optional<String> givenName() {
    return BatchName.parse(name).map(BatchName::given).or(() -> Optional.ofNullable(name));
  }

  boolean hasSameIdentityAs(BatchView other) {
    return number == other.number
        && Objects.equals(name, other.name)
        && Objects.equals(owner, other.owner)
        && Objects.equals(proxyUser, other.proxyUser)
        && Objects.equals(applicationId, other.applicationId);
  }

  /** See {@link BatchId#mark()}. */
  String mark() {
    return BatchName.parse(name)
        .map(BatchName::token)
        .orElseGet(() -> "x" + BatchName.tokenOf(name + "\n" + owner + "\n" + proxyUser));
  }
}
