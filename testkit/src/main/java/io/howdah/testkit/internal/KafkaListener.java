package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import io.howdah.internal.Digests;
import io.howdah.internal.security.Jaas;
import io.howdah.testkit.MiniService;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** How the broker's listener for clients is secured. */
final class KafkaListener {
  private static final String SCRAM = "SCRAM-SHA-512";
  private static final int ITERATIONS = 4096;

  private final Site site;
  private final Map<String, String> passwords;

  KafkaListener(Site site) {
    this.site = site;
    this.passwords = new Accounts(site.plan()).passwords();
  }

  /** Also the listener's name. */
  String protocol() {
    return (passwords.isEmpty() && site.kdc().isEmpty() ? "" : "SASL_")
        + (site.plan().has(MiniService.TLS) ? "SSL" : "PLAINTEXT");
  }

  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    Certificates.of(site)
        .ifPresent(
            stores -> {
              settings.put("ssl.keystore.location", stores.server().toString());
              settings.put("ssl.keystore.password", stores.password());
              settings.put("ssl.truststore.location", stores.trust().toString());
              settings.put("ssl.truststore.password", stores.password());
              settings.put("ssl.client.auth", "required");
            });
    Map<String, String> logins = logins();
    logins.forEach(
        (name, jaas) -> settings.put(name.toLowerCase(Locale.ROOT) + ".sasl.jaas.config", jaas));
    if (!logins.isEmpty()) {
      settings.put("sasl.enabled.mechanisms", String.join(",", logins.keySet()));
      settings.put("sasl.kerberos.service.name", "kafka");
    }
    Map<String, String> named = new HashMap<>();
    String prefix = "listener.name." + protocol().toLowerCase(Locale.ROOT) + ".";
    settings.forEach((key, value) -> named.put(prefix + key, value));
    return named;
  }

  private Map<String, String> logins() {
    Map<String, String> logins = new TreeMap<>();
    if (!passwords.isEmpty()) {
      Map<String, String> accounts = new HashMap<>();
      passwords.forEach((user, password) -> accounts.put("user_" + user, password));
      logins.put(
          "PLAIN", Jaas.line("org.apache.kafka.common.security.plain.PlainLoginModule", accounts));
      logins.put(
          SCRAM, Jaas.line("org.apache.kafka.common.security.scram.ScramLoginModule", Map.of()));
    }
    site.kdc()
        .ifPresent(
            kdc ->
                logins.put(
                    "GSSAPI",
                    Jaas.line(
                        "com.sun.security.auth.module.Krb5LoginModule",
                        Map.of(
                            "useKeyTab", "true",
                            "storeKey", "true",
                            "isInitiator", "false",
                            "keyTab", kdc.serviceKeytab("kafka").toString(),
                            "principal", KdcServer.servicePrincipal("kafka")))));
    return logins;
  }

  /** For {@code kafka-storage format}, which cannot parse every password, and so gets hashes. */
  List<String> scramAccounts() {
    List<String> arguments = new ArrayList<>();
    Base64.Encoder base64 = Base64.getEncoder();
    passwords.forEach(
        (user, password) -> {
          byte[] salt = Digests.random().getBytes(UTF_8);
          arguments.add("--add-scram");
          arguments.add(
              "%s=[name=%s,iterations=%s,salt=\"%s\",saltedpassword=\"%s\"]"
                  .formatted(
                      SCRAM,
                      user,
                      ITERATIONS,
                      base64.encodeToString(salt),
                      base64.encodeToString(salted(password, salt))));
        });
    return arguments;
  }

  private static byte[] salted(String password, byte[] salt) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, ITERATIONS, 512))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new HowdahException("Could not hash a password: " + e, e);
    }
  }
}
