package io.howdah.livy.internal;

import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.ClusterConfig;
import io.howdah.RunState;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** The ResourceManager's REST calls, for when Livy's word is missing or in doubt. Thread-safe. */
final class YarnApi {
  private static final Pattern LIVY_TAG = Pattern.compile("\\blivy-batch-(\\d{1,9})-");
  private static final Pattern LOG_PAGE =
      Pattern.compile("(https?://[\\w.:\\[\\]-]+)/node/containerlogs/(\\w+)/.*");
  private static final String APPS = "/ws/v1/cluster/apps";

  private final Replicas servers;

  /**
   * A YARN application.
   *
   * @param holdsDriver whether it is known to run in cluster mode; only then does its success say
   *     anything about the driver's
   */
  record Application(
      String id,
      String name,
      List<String> tags,
      String word,
      String finalStatus,
      boolean holdsDriver,
      String diagnostics,
      @Nullable String trackingUrl,
      String logPage) {

    static Application of(JSONObject json) {
      return new Application(
          requireNonNull(json.getString("id")),
          text(json, "name"),
          List.of(text(json, "applicationTags").split(",")),
          requireNonNull(json.getString("state")),
          text(json, "finalStatus"),
          // In client mode, Spark's ApplicationMaster registers with the port -1.
          text(json, "amRPCAddress").matches(".*:[1-9]\\d*"),
          text(json, "diagnostics"),
          json.getString("trackingUrl"),
          text(json, "amContainerLogs"));
    }

    private static String text(JSONObject json, String key) {
      return Objects.toString(json.getString(key), "");
    }

    RunState state() {
      return switch (word) {
        case "NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED" -> RunState.QUEUED;
        case "FAILED" -> RunState.FAILED;
        case "KILLED" -> RunState.CANCELLED;
        case "FINISHED" ->
            switch (finalStatus) {
              case "SUCCEEDED" -> holdsDriver ? RunState.SUCCEEDED : RunState.UNKNOWN;
              case "FAILED" -> RunState.FAILED;
              case "KILLED" -> RunState.CANCELLED;
              default -> RunState.UNKNOWN;
            };
        default -> RunState.RUNNING;
      };
    }

    /** Livy's number for the batch, from Livy's own tag. */
    int number() {
      Matcher tag = LIVY_TAG.matcher(String.join(",", tags));
      return tag.find() ? Integer.parseInt(tag.group(1)) : BatchId.UNNUMBERED;
    }
  }

  private YarnApi(Replicas servers) {
    this.servers = servers;
  }

  static Optional<YarnApi> of(Http http, ClusterConfig config) {
    return Optional.of(new WebAddresses(config).resourceManagers())
        .filter(urls -> !urls.isEmpty())
        .map(
            urls ->
                new YarnApi(
                    new Replicas(http, config, "the ResourceManager", Keys.YARN_WEB, urls)));
  }

  boolean hasBeenHeard() {
    return servers.hasBeenHeard();
  }

  String describe() {
    return servers.ask(
        server -> {
          // A standby answers this by itself. It passes all else on to the active one, if there is
          // one.
          JSONObject info = info(server);
          if ("STANDBY".equals(info.getString("haState"))) {
            var unused =
                server.read(
                    call(server, "GET", server.uri("/ws/v1/cluster/metrics"), null), json -> json);
          }
          return "Hadoop " + info.getString("hadoopVersion") + " at " + server.base();
        });
  }

  private static JSONObject info(Endpoint server) {
    JSONObject info =
        server.read(
            server.get("/ws/v1/cluster/info"),
            json -> requireNonNull(json.getJSONObject("clusterInfo")));
    if ("INITIALIZING".equals(info.getString("haState"))) {
      throw new Replicas.Standby(server, "it is starting.");
    }
    return info;
  }

  /** By the application's id if that is known, and otherwise by the batch's tag. */
  Optional<Application> find(BatchId batch, @Nullable String applicationId) {
    return lookUp(batch, applicationId)
        .or(
            () -> {
              // ResourceManager.serviceStart opens the web port before it has recovered its
              // applications.
              var unused = servers.ask(YarnApi::info);
              return lookUp(batch, applicationId);
            });
  }

  private Optional<Application> lookUp(BatchId batch, @Nullable String applicationId) {
    if (applicationId == null) {
      return batch.tag().stream()
          .flatMap(tag -> tagged(tag).stream())
          .filter(app -> batch.number() == BatchId.UNNUMBERED || batch.number() == app.number())
          .min(Comparator.comparing(Application::id));
    }
    if (!applicationId.matches("application_\\d+_\\d+")) {
      return Optional.empty();
    }
    Http.Reply reply = get(APPS + "/" + applicationId);
    return reply.status() == 404 && reply.body().contains(applicationId + " not found")
        ? Optional.empty()
        : Optional.of(
            servers.active().read(reply, json -> Application.of(json.getJSONObject("app"))));
  }

  private List<Application> tagged(String tag) {
    return servers
        .active()
        .read(
            get(APPS, "applicationTags", tag),
            json -> {
              if (!json.containsKey("apps")) {
                throw new IllegalArgumentException("not a list of applications");
              }
              return Stream.ofNullable(json.getJSONObject("apps"))
                  .flatMap(
                      apps -> Stream.ofNullable(apps.getJSONArray("app")).flatMap(List::stream))
                  .map(app -> Application.of((JSONObject) app))
                  .filter(app -> app.tags().contains(tag))
                  .toList();
            });
  }

  void kill(Application app) {
    Http.Reply reply =
        servers.ask(
            server ->
                call(
                    server,
                    "PUT",
                    server.uri(APPS + "/" + app.id() + "/state"),
                    Endpoint.json("{\"state\":\"KILLED\"}")));
    if (!reply.isSuccess()) {
      throw servers.active().failure(reply);
    }
  }

  /** The end of one of the driver's two logs, from its NodeManager; empty if it is not there. */
  String driverLog(Application app, String file, int bytes) {
    Matcher page = LOG_PAGE.matcher(app.logPage());
    if (!page.matches()) {
      return "";
    }
    Endpoint node =
        new Endpoint(
            servers.active().http(),
            "the NodeManager",
            servers.active().key(),
            page.group(1),
            servers.active().user());
    Http.Reply reply =
        node.follow(
            "GET",
            node.uri(
                "/ws/v1/node/containerlogs/" + page.group(2) + "/" + file, "size", "-" + bytes),
            null);
    return reply.isSuccess() ? reply.body() : "";
  }

  private Http.Reply get(String path, String... query) {
    return servers.ask(server -> call(server, "GET", server.uri(path, query), null));
  }

  private static Http.Reply call(
      Endpoint server, String method, URI uri, @Nullable HttpEntity body) {
    Http.Reply reply = server.follow(method, uri, body);
    // RMWebAppFilter redirects to nowhere while none is active, and two standbys may name each
    // other.
    if (reply.status() == 307) {
      throw new Replicas.Standby(server, "it knows of no active ResourceManager.");
    }
    if (Endpoint.isOutage(reply)) {
      throw server.failure(reply);
    }
    return reply;
  }
}
