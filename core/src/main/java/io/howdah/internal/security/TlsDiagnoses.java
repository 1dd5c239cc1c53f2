package io.howdah.internal.security;

import static io.howdah.internal.run.DiagnosisTable.row;

import io.howdah.internal.run.DiagnosisTable;

/** The handshakes that fail however often they are tried, in the JDK's and HttpClient's words. */
public final class TlsDiagnoses {
  public static final DiagnosisTable TABLE =
      new DiagnosisTable(
          row(
              "Certificate(?:Expired|NotYetValid)Exception.*",
              "the server's certificate is not valid at this time.",
              "have the certificate renewed, or correct this machine's clock."),
          row(
              "PKIX path (?:building|validation) failed",
              "the server's certificate is not trusted.",
              "set howdah.tls.truststore to a PEM, PKCS12 or JKS file with the certificate of the authority that issued it."),
          row(
              "No subject alternative (?:DNS )?names? |No name matching|Certificate for <.*> doesn't match",
              "the server's certificate is for another host name.",
              "address the server by a name that is in its certificate."),
          row(
              "Received fatal alert: (?:bad_certificate|certificate_required|certificate_unknown|certificate_expired|unknown_ca)",
              "the server demands a client certificate that it trusts.",
              "set howdah.tls.keystore and howdah.tls.keystore.password to a current one."),
          row(
              "Received fatal alert: (?:handshake_failure|protocol_version)",
              "the server shares no TLS version or cipher with this JVM, or demands a client certificate.",
              "have it offer TLS 1.2 or later, or set howdah.tls.keystore."),
          row(
              "Unsupported or unrecognized SSL message",
              "the server does not speak TLS on this port.",
              "use its TLS port, or begin the URL with http://."));

  private TlsDiagnoses() {}
}
