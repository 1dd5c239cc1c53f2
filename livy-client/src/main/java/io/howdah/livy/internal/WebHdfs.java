package io.howdah.livy.internal;

import static io.howdah.internal.run.DiagnosisTable.row;
import static java.util.Objects.requireNonNull;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.DiagnosisTable;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;

/** HDFS through its REST API, as one user. Paths are absolute. Thread-safe. */
final class WebHdfs {
  private static final DiagnosisTable FAILURES =
      new DiagnosisTable(
          row(
              "dfs\\.namenode\\.acls\\.enabled",
              "HDFS has access lists switched off, so Livy's user cannot be let in alone.",
              "have an admin set dfs.namenode.acls.enabled=true in hdfs-site.xml. Or have Livy run batches as you (livy.impersonation.enabled), and unset howdah.livy.user."),
          row(
              "User: (\\S+) is not allowed to impersonate (\\S+)",
              "the files of a batch that runs as $2 are staged as $2, and HDFS does not let $1 act for $2.",
              "have an admin set hadoop.proxyuser.$1.hosts and .groups in core-site.xml."),
          row(
              "Permission denied",
              "HDFS does not allow it.",
              "set howdah.livy.stage to a folder in which you may create your own."));

  /**
   * A NameNode that stands by, is starting, or has just taken over and lacks the blocks' places.
   */
  private static final Pattern NOT_ACTIVE =
      Pattern.compile("StandbyException|state standby|RetriableException");

  private final Replicas nameNodes;
  private final Optional<String> proxyUser;

  /** The mode is in octal. */
  record Status(String name, String owner, int mode, boolean hasAcl, Instant modified) {
    static Status of(JSONObject json) {
      return new Status(
          json.getString("pathSuffix"),
          json.getString("owner"),
          Integer.parseInt(json.getString("permission"), 8),
          json.getBooleanValue("aclBit"),
          Instant.ofEpochMilli(json.getLongValue("modificationTime")));
    }
  }

  WebHdfs(Replicas nameNodes, Optional<String> proxyUser) {
    this.nameNodes = nameNodes;
    this.proxyUser = proxyUser;
  }

  String user() {
    return proxyUser.orElse(nameNodes.active().user());
  }

  String home() {
    return nameNodes
        .active()
        .read(call("GET", "GETHOMEDIRECTORY", "/"), json -> requireNonNull(json.getString("Path")));
  }

  Optional<Status> status(String path) {
    return fetch("GETFILESTATUS", path)
        .map(
            reply ->
                nameNodes
                    .active()
                    .read(reply, json -> Status.of(json.getJSONObject("FileStatus"))));
  }

  List<Status> list(String folder) {
    return fetch("LISTSTATUS", folder)
        .map(
            reply ->
                nameNodes
                    .active()
                    .read(
                        reply,
                        json ->
                            json.getJSONObject("FileStatuses").getJSONArray("FileStatus").stream()
                                .map(item -> Status.of((JSONObject) item))
                                .toList()))
        .orElse(List.of());
  }

  Optional<String> read(String path) {
    return fetch("OPEN", path).map(Http.Reply::body);
  }

  void mkdirs(String folder, String mode) {
    call("PUT", "MKDIRS", folder, "permission", mode);
  }

  /** Says whether the folder exists now, or was denied. */
  boolean tryMkdirs(String folder, String mode) {
    Http.Reply reply = send("PUT", "MKDIRS", folder, "permission", mode);
    return !remoteError(reply).contains("Permission denied")
        && checked("MKDIRS", folder, reply).isSuccess();
  }

  /** The NameNode names a DataNode, and only that is sent the content. */
  void create(String path, InputStream content) {
    Http.Reply redirect = send("PUT", "CREATE", path, "overwrite", "true", "permission", "644");
    if (redirect.status() != 307) {
      throw nameNodes.active().failure(checked("CREATE", path, redirect));
    }
    URI dataNode = nameNodes.active().location(redirect);
    try {
      checked(
          "CREATE",
          path,
          nameNodes
              .active()
              .send(
                  "PUT",
                  dataNode,
                  new InputStreamEntity(content, ContentType.APPLICATION_OCTET_STREAM)));
    } catch (UnreachableException e) {
      throw new UnreachableException(
          "Could not write "
              + path
              + ": the NameNode answers, but the DataNode at "
              + dataNode.getAuthority()
              + " does not."
              + "\n  Evidence: "
              + e.getCause()
              + "\n  Fix:      open the DataNodes' web port to this machine, or set "
              + Keys.WEBHDFS.name()
              + " to an HttpFS server.",
          e.getCause());
    }
  }

  /** Moves into a folder that exists. False if the source is missing or its name is taken there. */
  boolean moveInto(String path, String folder) {
    return nameNodes
        .active()
        .read(
            call("PUT", "RENAME", path, "destination", folder),
            json -> json.getBooleanValue("boolean"));
  }

  void delete(String path) {
    call("DELETE", "DELETE", path, "recursive", "true");
  }

  void setMode(String path, String mode) {
    call("PUT", "SETPERMISSION", path, "permission", mode);
  }

  void setAcl(String path, String entries) {
    call("PUT", "SETACL", path, "aclspec", entries);
  }

  private Optional<Http.Reply> fetch(String operation, String path) {
    Http.Reply reply =
        nameNodes.ask(
            server -> ofActive(server, server.follow("GET", uri(server, operation, path), null)));
    return reply.status() == 404 && remoteError(reply).startsWith("FileNotFoundException")
        ? Optional.empty()
        : Optional.of(checked(operation, path, reply));
  }

  private Http.Reply call(String method, String operation, String path, String... query) {
    return checked(operation, path, send(method, operation, path, query));
  }

  /** Each of the operations here may be repeated, or is checked by its caller. */
  private Http.Reply send(String method, String operation, String path, String... query) {
    return nameNodes.ask(
        server -> ofActive(server, server.send(method, uri(server, operation, path, query), null)));
  }

  private static Http.Reply ofActive(Endpoint server, Http.Reply reply) {
    String error = remoteError(reply);
    if (NOT_ACTIVE.matcher(error).find()) {
      throw new Replicas.Standby(server, error);
    }
    if (error.isEmpty() && Endpoint.isOutage(reply)) {
      throw server.failure(reply);
    }
    return reply;
  }

  private Http.Reply checked(String operation, String path, Http.Reply reply) {
    if (reply.isSuccess()) {
      return reply;
    }
    String error = remoteError(reply);
    if (error.isEmpty()) {
      throw nameNodes.active().failure(reply);
    }
    Diagnosis diagnosis =
        FAILURES.find(error).orElseGet(() -> Diagnosis.of("HDFS refused.", error, ""));
    throw new HowdahException(
        DiagnosisTable.message("use the stage (" + operation + " " + path + ")", diagnosis));
  }

  /** The class and first line of HDFS's exception; empty if the reply holds none. */
  private static String remoteError(Http.Reply reply) {
    return !reply.isSuccess()
            && Endpoint.parse(reply).orElse("") instanceof JSONObject json
            && json.get("RemoteException") instanceof JSONObject error
        ? (error.getString("exception") + ": " + error.getString("message"))
            .lines()
            .findFirst()
            .orElse("")
        : "";
  }

  private URI uri(Endpoint server, String operation, String path, String... query) {
    return server.uri(
        "/webhdfs/v1" + Endpoint.encode(path).replace("%2F", "/"),
        Stream.of(
                Stream.of("op", operation),
                proxyUser.stream().flatMap(user -> Stream.of("doas", user)),
                Stream.of(query))
            .flatMap(part -> part)
            .toArray(String[]::new));
  }
}
