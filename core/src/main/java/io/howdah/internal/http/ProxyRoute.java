package io.howdah.internal.http;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.internal.config.Keys;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hc.client5.http.ContextBuilder;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Sends requests through the config's proxy, and through no other. Thread-safe. */
final class ProxyRoute extends DefaultRoutePlanner {
  private final ClusterConfig config;
  private final Optional<HttpHost> proxy;
  private final List<String> bypass;

  ProxyRoute(ClusterConfig config) {
    super(DefaultSchemePortResolver.INSTANCE);
    this.config = config;
    proxy = Keys.PROXY.find(config).map(url -> Logins.hostOf(URI.create(url)));
    bypass =
        Keys.PROXY_BYPASS.list(config).stream()
            .map(host -> host.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", ""))
            .toList();
  }

  @Override
  protected @Nullable HttpHost determineProxy(HttpHost target, @Nullable HttpContext context) {
    if (proxy.isEmpty()) {
      return null;
    }
    String host = "." + target.getHostName().toLowerCase(Locale.ROOT);
    return bypass.stream().anyMatch(name -> host.endsWith("." + name)) ? null : proxy.get();
  }

  /** The password goes unasked, since an upload cannot be sent twice. */
  HttpClientContext newContext() {
    ContextBuilder context = ContextBuilder.create();
    proxy.ifPresent(
        host ->
            Logins.secret(Keys.PROXY_PASSWORD, config)
                .map(password -> new UsernamePasswordCredentials(user(), password.toCharArray()))
                .ifPresent(login -> context.preemptiveBasicAuth(host, login)));
    return context.build();
  }

  /** Why a reply is the proxy's refusal; empty if it is the server's, or an outage. */
  Optional<Diagnosis> refusal(int status, HttpClientContext context) {
    String name = "the proxy" + proxy.map(host -> " " + host).orElse("");
    if (status == 407) {
      return Optional.of(
          Diagnosis.of(
              name + " demands a login, and takes none that the config has.",
              "HTTP 407",
              "set howdah.proxy, howdah.proxy.user and howdah.proxy.password. Only basic authentication is spoken."));
    }
    // The request is noted only once it is sent, and so not if the tunnel was refused.
    if (status == 403 && context.getRequest() == null) {
      return Optional.of(
          Diagnosis.of(
              name + " will not connect to it.",
              "HTTP 403",
              "have the proxy allow this host and port, or list the host in howdah.proxy.bypass."));
    }
    return Optional.empty();
  }

  private String user() {
    return Keys.PROXY_USER.find(config).orElseGet(config::user);
  }
}
