package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Apache Kerby's KDC. It is up before the other servers start, and makes principals on demand. */
final class KdcServer {
  static final String REALM = "HOWDAH.TEST";

  private static final String KRB5_CONF =
      """
      [libdefaults]
        default_realm = %1$s
        udp_preference_limit = 1
        dns_lookup_kdc = false
        dns_lookup_realm = false
        dns_canonicalize_hostname = false
      [realms]
        %1$s = {
          kdc = localhost:%2$s
        }
      """;

  private final Site site;
  private final Path home;
  private final String port = String.valueOf(Ports.free());
  private @Nullable ServerProcess process;

  KdcServer(Site site) {
    this.site = site;
    this.home = site.data("kdc");
    Site.write(krb5Conf(), KRB5_CONF.formatted(REALM, port));
  }

  /** The principal of a service on this machine, such as {@code HTTP} or {@code kafka}. */
  static String servicePrincipal(String service) {
    return service + "/localhost@" + REALM;
  }

  Path krb5Conf() {
    return home.resolve("krb5.conf");
  }

  /** The option that every JVM in the realm needs. {@link Site#launch} gives it to the servers. */
  String jvmOption() {
    return "-Djava.security.krb5.conf=" + krb5Conf();
  }

  synchronized void start() {
    Map<String, String> settings = new TreeMap<>(Map.of("minimum_ticket_lifetime", "0"));
    settings.putAll(site.plan().settingsOf(MiniService.KERBEROS));
    List<String> arguments =
        new ArrayList<>(List.of(site.data("kdc/requests").toString(), REALM, port));
    settings.forEach((key, value) -> arguments.addAll(List.of(key, value)));
    process =
        site.launch(
            new ServerCommand("kdc", ServerCommand.LAUNCHERS + "KdcLauncher", arguments)
                .classpath(LockedClasspath.resolve("kdc")));
    process.awaitReady(() -> Ports.isListening(Integer.parseInt(port)));
  }

  /** The keytab of a principal, which is made at the first call. The KDC must have started. */
  synchronized Path keytab(String principal) {
    Path keytab = home.resolve(URLEncoder.encode(principal, UTF_8).replace('%', '_') + ".keytab");
    if (!Files.exists(keytab)) {
      ask(principal, keytab.toString());
    }
    return keytab;
  }

  /** The keytab of {@link #servicePrincipal}. */
  Path serviceKeytab(String service) {
    return keytab(servicePrincipal(service));
  }

  /** Puts a new ticket in the user's cache, which is the same file each time. */
  synchronized Path kinit(String user, Duration life, Duration renewable) {
    String principal = user + "@" + REALM;
    Path keytab = keytab(principal);
    Path cache = Path.of(keytab.toString().replaceFirst("keytab$", "cache"));
    ask(
        principal,
        keytab.toString(),
        cache.toString(),
        String.valueOf(life.toSeconds()),
        String.valueOf(renewable.toSeconds()));
    return cache;
  }

  private void ask(String... lines) {
    Path request = site.data("kdc/requests").resolve("next.request");
    try {
      Files.move(Site.write(home.resolve("draft"), String.join("\n", lines)), request);
    } catch (IOException e) {
      throw new HowdahException("Could not write " + request + ": " + e, e);
    }
    requireNonNull(process, "the KDC has not started").awaitReady(() -> !Files.exists(request));
  }

  void logIn(ClusterConfig.Builder config, String user) {
    String principal = user + "@" + REALM;
    config
        .unset(Keys.USER.name())
        .kerberos(principal, keytab(principal))
        .set(Keys.KERBEROS_CONF.name(), krb5Conf().toString());
  }
}
