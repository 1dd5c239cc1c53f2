package io.howdah.internal.security;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.Diagnosis;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.internal.run.StackTraces;
import java.io.IOException;
import java.util.Optional;

/** The failures of Kerberos, in the JDK's words, which every protocol passes on. */
public final class KerberosDiagnoses {
  /** The fix for a client that a server turns away because it has not logged in. */
  public static final String LOG_IN =
      "set howdah.kerberos.principal and howdah.kerberos.keytab, or run kinit and set howdah.kerberos.cache=default.";

  private static final String CLOCKS =
      "set the clocks of this machine, the KDC and the servers by NTP. Kerberos usually allows five minutes between them.";

  public static final DiagnosisTable TABLE =
      new DiagnosisTable(
          row("Clock skew too great", "this machine's clock is too far from the realm's.", CLOCKS),
          row(
              "Client not found in Kerberos database",
              "the KDC does not know this principal.",
              "correct howdah.kerberos.principal, whose case and realm matter, or have an admin create it."),
          row(
              "Server not found in Kerberos database",
              "the KDC has no principal for the server under the name by which it was called.",
              "address the server by the full host name in its principal, not by an alias or an IP address."),
          row(
              "Pre-authentication information was invalid|Integrity check on decrypted field failed|LoginException: Checksum failed",
              "the KDC refuses the keytab's key. A keytab goes stale when the principal's password changes or a newer keytab is exported.",
              "get a current keytab. If this one is current, " + CLOCKS),
          row(
              "Cannot locate default realm|Cannot locate KDC|Cannot get kdc for realm|krb5.conf loading failed|Illegal config content",
              "Java finds no krb5.conf that describes the realm.",
              "set howdah.kerberos.conf to the cluster's krb5.conf, which needs a default_realm, and check the realm in howdah.kerberos.principal."),
          row(
              "Failed to find any Kerberos tgt|Ticket expired \\(32\\)",
              "there is no current Kerberos ticket.",
              LOG_IN));

  private KerberosDiagnoses() {}

  /** An outage, which the JDK reports only as an I/O failure among the causes. */
  public static Optional<Diagnosis> silentKdc(Throwable failure) {
    return StackTraces.causes(failure).stream()
        .filter(IOException.class::isInstance)
        .findFirst()
        .filter(cause -> TABLE.find(failure).isEmpty())
        .map(
            cause ->
                Diagnosis.of(
                    "the KDC does not answer.",
                    cause.toString(),
                    "check that this machine can reach the kdc that krb5.conf names for the realm."));
  }
}
