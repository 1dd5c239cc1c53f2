package io.howdah.livy.internal;

import static io.howdah.internal.run.DiagnosisTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.http.Http;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.security.KerberosDiagnoses;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.jspecify.annotations.Nullable;

/**
 * A server that answers in JSON. Tells its answers from an outage, and from another server's.
 *
 * @param server its name for people
 * @param key the key that names its URL
 * @param user who asks, for a server with Hadoop's simple authentication
 */
record Endpoint(Http http, String server, Key key, String base, String user) {
  private static final int REDIRECTS = 3;
  private static final int EXCERPT = 200;
  private static final Pattern TARGET = Pattern.compile("https?://[^/?#@]+([/?].*)?");

  /** Hadoop's filter, which Livy uses too, answers a login that fails with 403. */
  private static final DiagnosisTable FAILED_LOGINS =
      KerberosDiagnoses.TABLE.then(
          new DiagnosisTable(
              row(
                  "Error validating LDAP user",
                  "its directory refuses the password.",
                  "check howdah.user and the server's password in the config, such as howdah.livy.password."),
              row(
                  "GSSException",
                  "it refuses the Kerberos ticket.",
                  "have an admin check that the server's keytab is current, and holds HTTP/ with the host name in the URL.")));

  Endpoint {
    base = base.replaceFirst("/+$", "");
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static HttpEntity json(String text) {
    return new StringEntity(text, ContentType.APPLICATION_JSON);
  }

  /** The path is encoded already. The query is names and values in turn. */
  URI uri(String path, String... query) {
    StringBuilder uri =
        new StringBuilder(base).append(path).append("?user.name=").append(encode(user));
    for (int i = 0; i < query.length; i += 2) {
      uri.append('&').append(query[i]).append('=').append(encode(query[i + 1]));
    }
    return URI.create(uri.toString());
  }

  Http.Reply get(String path, String... query) {
    return send("GET", uri(path, query), null);
  }

  Http.Reply send(String method, URI uri, @Nullable HttpEntity body) {
    HttpUriRequestBase request = new HttpUriRequestBase(method, uri);
    // Livy's, YARN's and WebHDFS's filters against forged requests ask only that these be there.
    request.setHeader("X-Requested-By", "howdah");
    request.setHeader("X-XSRF-Header", "howdah");
    request.setHeader("Accept", "application/json, */*;q=0.5");
    request.setEntity(body);
    try {
      return http.send(request);
    } catch (UnreachableException e) {
      throw new UnreachableException(
          "No answer from " + server + ". " + e.getMessage() + advice(), e.getCause());
    }
  }

  /**
   * For Hadoop's servers, which send a caller on to a DataNode or to the active ResourceManager.
   */
  Http.Reply follow(String method, URI uri, @Nullable HttpEntity body) {
    Http.Reply reply = send(method, uri, body);
    for (int i = 0;
        i < REDIRECTS && reply.status() == 307 && reply.headers().containsKey("location");
        i++) {
      reply = send(method, location(reply), body);
    }
    return reply;
  }

  /** Never from TLS to plain HTTP, where WebHDFS's token and the data could be read. */
  URI location(Http.Reply redirect) {
    URI target;
    try {
      target = URI.create(base).resolve(redirect.headers().getOrDefault("location", ""));
    } catch (IllegalArgumentException e) {
      throw failure(redirect);
    }
    if (!TARGET.matcher(target.toString()).matches()) {
      throw failure(redirect);
    }
    if (base.startsWith("https:") && target.getScheme().equals("http")) {
      throw unusable(
          Diagnosis.of(
              "it redirects from TLS to the plain http://" + target.getRawAuthority() + ".",
              "",
              "have an admin make it name https:// addresses. Behind a gateway that ends TLS, the gateway must rewrite Location."));
    }
    return target;
  }

  /**
   * Reads a successful reply. The reader may throw anything at JSON that has another shape.
   *
   * @throws UnreachableException if a later reply may be better
   */
  <T> T read(Http.Reply reply, Function<JSONObject, T> reader) {
    if (!reply.isSuccess()) {
      throw failure(reply);
    }
    Optional<JSONObject> json =
        parse(reply).filter(JSONObject.class::isInstance).map(JSONObject.class::cast);
    if (json.isEmpty() && (reply.body().isBlank() || reply.body().startsWith("{"))) {
      throw new UnreachableException(
          "The reply of "
              + server
              + " at "
              + base
              + " was cut short after "
              + reply.body().length()
              + " characters.",
          null);
    }
    try {
      return reader.apply(json.orElseThrow());
    } catch (RuntimeException otherShape) {
      throw failure(reply);
    }
  }

  /** The body as a JSON object or string, if it is one. */
  static Optional<Object> parse(Http.Reply reply) {
    try {
      return Optional.ofNullable(JSON.parse(reply.body()));
    } catch (RuntimeException notJson) {
      // fastjson2 throws several kinds at text that ends early.
      return Optional.empty();
    }
  }

  static boolean isOutage(Http.Reply reply) {
    return reply.status() >= 500 || reply.status() == 408 || reply.status() == 429;
  }

  /** The exception for a reply that the caller has no use for. */
  HowdahException failure(Http.Reply reply) {
    String evidence = ("HTTP " + reply.status() + " " + excerpt(reply)).strip();
    if (isOutage(reply)) {
      return new UnreachableException(
          "At " + base + ", " + server + " or a proxy before it answered " + evidence, null);
    }
    Diagnosis diagnosis =
        switch (reply.status()) {
          case 401 ->
              Diagnosis.of(
                  "it demands a login.",
                  evidence,
                  "set or correct " + key.name() + ".password or " + key.name() + ".token.");
          case 403 ->
              FAILED_LOGINS
                  .find(evidence)
                  .orElseGet(
                      () ->
                          Diagnosis.of(
                              "it does not let " + user + " do this.",
                              evidence,
                              "set "
                                  + Keys.USER.name()
                                  + " to the owner, or have an admin grant it (in Livy, livy.server.access-control.* in livy.conf)."));
          case 301, 302, 303, 307, 308 ->
              Diagnosis.of(
                  "it redirects to "
                      + reply.headers().getOrDefault("location", "").replaceFirst("\\?.*", "")
                      + ".",
                  evidence,
                  "set "
                      + key.name()
                      + " to the server's final address. A login page cannot be passed.");
          default ->
              Diagnosis.of(
                  "what answers there is not " + server + ".",
                  evidence,
                  "correct the port and the path in " + key.name() + ".");
        };
    return unusable(diagnosis);
  }

  private HowdahException unusable(Diagnosis diagnosis) {
    return new HowdahException(DiagnosisTable.message("use " + server + " at " + base, diagnosis));
  }

  private String advice() {
    return "\n  Fix:      check that it is running, and that " + key.name() + " is its URL.";
  }

  /** The start of a page's text, without its markup. */
  private static String excerpt(Http.Reply reply) {
    String start = reply.body().substring(0, Math.min(reply.body().length(), 20 * EXCERPT));
    String text =
        start
            .replaceAll("(?is)<(style|script).*?(</\\1>|$)|<[^>]*>", " ")
            .replaceAll("[\\s\\p{Cc}]+", " ")
            .strip();
    return Secrets.mask(text.length() > EXCERPT ? text.substring(0, EXCERPT) + "..." : text);
  }
}
