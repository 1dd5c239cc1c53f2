package io.howdah.testkit.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A directory that checks passwords, since Livy takes them from nothing else. */
final class LdapServer {
  private static final String BASE = "dc=howdah,dc=test";

  private final Site site;
  private final int port = Ports.free();

  LdapServer(Site site) {
    this.site = site;
  }

  Map<String, String> livySettings() {
    return Map.of(
        "livy.server.auth.type",
        "ldap",
        "livy.server.auth.ldap.url",
        "ldap://127.0.0.1:" + port,
        "livy.server.auth.ldap.base-dn",
        BASE);
  }

  void start() {
    Map<String, String> accounts = new TreeMap<>();
    new Accounts(site.plan())
        .passwords()
        .forEach((user, word) -> accounts.put("uid=" + user + "," + BASE, word));
    Path file = Site.write(site.data("ldap").resolve("accounts"), SparkHome.properties(accounts));
    site.launch(
            new ServerCommand(
                    "ldap",
                    ServerCommand.LAUNCHERS + "LdapLauncher",
                    List.of(BASE, String.valueOf(port), file.toString()))
                .classpath(LockedClasspath.resolve("ldap")))
        .awaitReady(() -> Ports.isListening(port));
  }
}
