package io.howdah.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.UnreachableException;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.config.WebKeys;
import io.howdah.internal.security.KerberosDiagnoses;
import java.net.URI;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.routing.RoutingSupport;
import org.apache.hc.core5.http.HttpHost;

/**
 * The {@code Authorization} of each request. A password or token goes only to the scheme, host,
 * port and path of the URL that it is set for. Thread-safe.
 */
final class Logins implements AutoCloseable {
  private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

  private final ClusterConfig config;
  private final Spnego spnego;
  private final boolean hasSecret;

  /** The longest path first, since one gateway may stand before several servers. */
  private final List<Server> servers;

  private final Set<HttpHost> askedForTicket = ConcurrentHashMap.newKeySet();
  private final Set<HttpHost> askedForPassword = ConcurrentHashMap.newKeySet();

  private record Server(WebKeys keys, HttpHost host, String path) {
    static Server at(WebKeys keys, URI url) {
      return new Server(keys, hostOf(url), folderOf(url));
    }
  }

  Logins(ClusterConfig config) {
    this.config = config;
    spnego = new Spnego(config);
    Set<String> given = config.keys();
    hasSecret =
        WebKeys.ALL.stream()
            .anyMatch(
                keys ->
                    given.contains(keys.password().name()) || given.contains(keys.token().name()));
    servers =
        WebKeys.ALL.stream()
            .flatMap(
                keys ->
                    keys.url().list(config).stream().map(url -> Server.at(keys, URI.create(url))))
            .sorted(Comparator.comparing(server -> -server.path().length()))
            .toList();
  }

  /** With its port. {@link URI#getHost} knows no name with an underscore. */
  static HttpHost hostOf(URI uri) {
    String authority = Objects.toString(uri.getRawAuthority(), "").toLowerCase(Locale.ROOT);
    boolean hasPort = authority.matches(".*:\\d{1,5}");
    int colon = hasPort ? authority.lastIndexOf(':') : authority.length();
    return RoutingSupport.normalize(
        new HttpHost(
            uri.getScheme(),
            authority.substring(0, colon).replaceAll("[\\[\\]]", ""),
            hasPort ? Integer.parseInt(authority.substring(colon + 1)) : -1),
        DefaultSchemePortResolver.INSTANCE);
  }

  private static String folderOf(URI uri) {
    String path = Objects.toString(uri.normalize().getRawPath(), "");
    return path.endsWith("/") ? path : path + "/";
  }

  /** A supplier that fails counts as an outage, so that a wait outlasts its token service's. */
  static Optional<String> secret(Key key, ClusterConfig config) {
    try {
      return key.find(config);
    } catch (RuntimeException e) {
      DeniedException denied =
          new DeniedException(
              "get " + key.name(), Diagnosis.of("its supplier failed: " + e, "", ""), e);
      throw new UnreachableException(String.valueOf(denied.getMessage()), denied);
    }
  }

  Spnego spnego() {
    return spnego;
  }

  /** False for a client that has no login to send, which so need not look at each address. */
  boolean hasAny() {
    return hasSecret || !askedForTicket.isEmpty();
  }

  Optional<String> headerFor(URI uri) {
    HttpHost host = hostOf(uri);
    if (askedForTicket.contains(host)) {
      return Optional.of(spnego.headerFor(host.getHostName()));
    }
    return keysOf(uri).flatMap(keys -> bearer(keys).or(() -> basic(keys, host)));
  }

  /** Takes note of the {@code WWW-Authenticate} of a reply, for the requests to come. */
  void challenged(URI uri, String challenge, Optional<String> sent) {
    if (offers(challenge, "Basic")) {
      askedForPassword.add(hostOf(uri));
    }
    if (offers(challenge, "Negotiate") && sent.isEmpty() && spnego.isAskedFor()) {
      askedForTicket.add(hostOf(uri));
    }
  }

  Diagnosis whyRefused(URI uri, String challenge, Optional<String> sent) {
    String evidence = "HTTP 401, WWW-Authenticate: " + challenge.replaceAll("\\S{100,}", "...");
    Optional<WebKeys> keys = keysOf(uri);
    String scheme = sent.map(header -> header.split(" ")[0]).orElse("");
    if (offers(challenge, "Negotiate") && !offers(challenge, "Basic|Bearer")) {
      return scheme.equals("Negotiate")
          ? Diagnosis.of(
              "it refuses the Kerberos ticket.",
              evidence,
              "its log says why. Check its keytab and the clocks.")
          : Diagnosis.of(
              "it demands a Kerberos login.",
              evidence,
              (sent.isEmpty() ? "" : "unset its password or token, and ")
                  + KerberosDiagnoses.LOG_IN);
    }
    if (keys.isEmpty()) {
      return Diagnosis.of(
          "it demands a login, and the config has none for this address.",
          evidence,
          "a password or token goes only to the URL that it is set for. Name this server in the config (howdah.livy, howdah.webhdfs, howdah.yarn.web), with its .password or .token.");
    }
    String password = keys.get().password().name();
    String token = keys.get().token().name();
    return switch (scheme) {
      case "Basic" ->
          Diagnosis.of(
              "it refuses the password of " + config.user() + ".",
              evidence,
              "check " + Keys.USER.name() + " and " + password + ".");
      case "Bearer" ->
          Diagnosis.of(
              "it refuses the token.",
              evidence,
              "renew "
                  + token
                  + ". For a token that expires, give a supplier to the config's secret(key, supplier).");
      default ->
          Diagnosis.of("it demands a login.", evidence, "set " + password + " or " + token + ".");
    };
  }

  private static boolean offers(String challenge, String schemes) {
    return Pattern.compile("(?i)(^|,)\\s*(" + schemes + ")(\\s|,|$)").matcher(challenge).find();
  }

  private Optional<WebKeys> keysOf(URI uri) {
    HttpHost host = hostOf(uri);
    String path = folderOf(uri);
    return servers.stream()
        .filter(server -> server.host().equals(host) && path.startsWith(server.path()))
        .map(Server::keys)
        .findFirst();
  }

  private Optional<String> bearer(WebKeys keys) {
    Optional<String> token = secret(keys.token(), config);
    if (token.isPresent() && !TOKEN.matcher(token.get()).matches()) {
      throw new DeniedException(
          "send " + keys.token().name(),
          Diagnosis.of(
              "it is empty, or holds a space, a line break or a letter outside ASCII.",
              "",
              "give the token alone, without the word Bearer."),
          null);
    }
    return token.map(text -> "Bearer " + text);
  }

  private Optional<String> basic(WebKeys keys, HttpHost host) {
    if (keys.hasLoginForm() && !askedForPassword.contains(host)) {
      return Optional.empty();
    }
    return secret(keys.password(), config)
        .map(password -> (config.user() + ":" + password).getBytes(UTF_8))
        .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair));
  }

  @Override
  public void close() {
    spnego.close();
  }
}
