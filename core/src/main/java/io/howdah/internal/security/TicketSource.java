package io.howdah.internal.security;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.run.DiagnosisTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.security.auth.RefreshFailedException;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** Where ticket-granting tickets come from: a keytab, a named ticket cache or the default one. */
record TicketSource(@Nullable String principal, @Nullable String keytab, @Nullable String cache) {
  private static final String MODULE = "com.sun.security.auth.module.Krb5LoginModule";

  static TicketSource of(ClusterConfig config) {
    Problems problems = new Problems("The config");
    for (Key key : List.of(Keys.KERBEROS_KEYTAB, Keys.KERBEROS_CONF)) {
      key.find(config)
          .map(Path::of)
          .filter(file -> !Files.isRegularFile(file) || !Files.isReadable(file))
          .ifPresent(
              file ->
                  problems.add(
                      key.name()
                          + " names "
                          + file.toAbsolutePath()
                          + ", which is not a file that this user can read."));
    }
    problems.throwIfAny();
    return new TicketSource(
        Keys.KERBEROS_PRINCIPAL.find(config).orElse(null),
        Keys.KERBEROS_KEYTAB.find(config).orElse(null),
        Keys.KERBEROS_CACHE
            .find(config)
            .filter(name -> !name.equals("default"))
            // As klist prints it.
            .map(name -> name.replaceFirst("^FILE:", ""))
            .orElse(null));
  }

  KerberosTicket first() {
    Subject subject = new Subject();
    try {
      LoginContext context = new LoginContext("howdah", subject, null, jaas());
      context.login();
      return subject.getPrivateCredentials(KerberosTicket.class).iterator().next();
    } catch (LoginException e) {
      throw explain(e);
    }
  }

  /**
   * The successor of a ticket, for the same principal, whoever has run kinit since. It ends no
   * later than the old one if the cache has nothing newer and the KDC will not renew.
   */
  KerberosTicket after(KerberosTicket old) {
    TicketSource pinned = new TicketSource(old.getClient().getName(), keytab, cache);
    if (keytab == null && old.isCurrent() && old.isRenewable()) {
      KerberosTicket renewed = copy(old);
      try {
        renewed.refresh();
        if (outlasts(renewed, old)) {
          return renewed;
        }
      } catch (RefreshFailedException pastItsLimit) {
        return pinned.first();
      }
    }
    return pinned.first();
  }

  static boolean outlasts(KerberosTicket one, KerberosTicket other) {
    return one.getEndTime().toInstant().isAfter(other.getEndTime().toInstant());
  }

  /** The JDK destroys a ticket when it renews it, and when it finds it expired in a subject. */
  static KerberosTicket copy(KerberosTicket ticket) {
    return new KerberosTicket(
        ticket.getEncoded(),
        ticket.getClient(),
        ticket.getServer(),
        ticket.getSessionKey().getEncoded(),
        ticket.getSessionKeyType(),
        ticket.getFlags(),
        ticket.getAuthTime(),
        ticket.getStartTime(),
        ticket.getEndTime(),
        ticket.getRenewTill(),
        ticket.getClientAddresses());
  }

  private Configuration jaas() {
    Map<String, String> options =
        new HashMap<>(Map.of("doNotPrompt", "true", "refreshKrb5Config", "true"));
    options.put(keytab == null ? "useTicketCache" : "useKeyTab", "true");
    options.put("principal", principal);
    options.put("keyTab", keytab);
    options.put("ticketCache", cache);
    options.values().removeIf(Objects::isNull);
    return new Configuration() {
      @Override
      public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
        return new AppConfigurationEntry[] {
          new AppConfigurationEntry(MODULE, LoginModuleControlFlag.REQUIRED, options)
        };
      }
    };
  }

  private HowdahException explain(LoginException failure) {
    String action = "log in with Kerberos" + (principal == null ? "" : " as " + principal);
    // Krb5LoginModule has found no key or ticket, and says only that it may not ask for one.
    if (String.valueOf(failure.getMessage()).startsWith("Unable to obtain")) {
      return new HowdahException(DiagnosisTable.message(action, nothingFound()), failure);
    }
    Optional<Diagnosis> silence = KerberosDiagnoses.silentKdc(failure);
    if (silence.isPresent()) {
      return new UnreachableException(DiagnosisTable.message(action, silence.get()), failure);
    }

    return KerberosDiagnoses.TABLE.explain(action, failure);
  }

  private Diagnosis nothingFound() {
    if (keytab != null) {
      return Diagnosis.of(
          "the keytab " + keytab + " holds no key for that principal that Java can use.",
          "",
          "`klist -kte` lists a keytab's principals. Set howdah.kerberos.principal to one that has an AES key.");
    }
    return Diagnosis.of(
        "there is no current ticket"
            + (principal == null ? "" : " of that principal")
            + " in "
            + (cache == null ? "the default ticket cache." : "the ticket cache " + cache + "."),
        "",
        "run kinit, or set howdah.kerberos.principal and howdah.kerberos.keytab. Java reads only caches that are files: if klist shows KEYRING, KCM or API, run `kinit -c FILE` and name it in howdah.kerberos.cache.");
  }
}
