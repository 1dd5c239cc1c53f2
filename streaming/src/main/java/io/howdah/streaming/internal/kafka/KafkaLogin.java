package io.howdah.streaming.internal.kafka;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import io.howdah.internal.security.Jaas;
import io.howdah.internal.security.KerberosDiagnoses;
import io.howdah.internal.security.KerberosLogin;
import io.howdah.internal.security.ServiceTicket;
import io.howdah.internal.security.Tls;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/**
 * The config's stores, password and Kerberos login, in the words of Kafka's clients. Each part
 * gives way to a native key that does its job.
 *
 * @param trust certificates and not a path, so that executors need no file
 * @param account empty without a password
 * @param kerberos Howdah's keys; empty if the config asks for no such login
 */
record KafkaLogin(
    Map<String, String> trust,
    Map<String, String> identity,
    Map<String, String> account,
    Map<String, String> kerberos)
    implements Serializable {
  static final String PROTOCOL = "security.protocol";
  static final String MECHANISM = "sasl.mechanism";
  static final String JAAS = "sasl.jaas.config";
  private static final String LOGIN_CLASS = "sasl.login.class";

  static KafkaLogin of(ClusterConfig config) {
    String user = Keys.KAFKA_USER.find(config).orElseGet(config::user);
    return new KafkaLogin(
        new Tls(config)
            .trustedAsPem()
            .map(pem -> Map.of("ssl.truststore.type", "PEM", "ssl.truststore.certificates", pem))
            .orElse(Map.of()),
        Keys.KEYSTORE
            .find(config)
            .map(
                file ->
                    Map.of(
                        "ssl.keystore.location",
                        file,
                        "ssl.keystore.password",
                        Keys.KEYSTORE_PASSWORD.find(config).orElse("")))
            .orElse(Map.of()),
        Keys.KAFKA_PASSWORD
            .find(config)
            .map(password -> Map.of("username", user, "password", password))
            .orElse(Map.of()),
        KerberosLogin.isAskedFor(config) ? kerberosKeys(config) : Map.of());
  }

  private static Map<String, String> kerberosKeys(ClusterConfig config) {
    Map<String, String> keys = new HashMap<>();
    for (Key key :
        List.of(
            Keys.KERBEROS_PRINCIPAL,
            Keys.KERBEROS_KEYTAB,
            Keys.KERBEROS_CACHE,
            Keys.KERBEROS_CONF)) {
      key.find(config).ifPresent(value -> keys.put(key.name(), value));
    }
    if (!keys.containsKey(Keys.KERBEROS_KEYTAB.name())) {
      keys.putIfAbsent(Keys.KERBEROS_CACHE.name(), "default");
    }
    return Map.copyOf(keys);
  }

  /** For other brokers than those that the password is for. */
  KafkaLogin withoutPassword() {
    return new KafkaLogin(trust, identity, Map.of(), kerberos);
  }

  /** A password goes over TLS, unless the user says otherwise. */
  String protocol(Map<String, String> given) {
    return given
        .getOrDefault(PROTOCOL, account.isEmpty() ? "PLAINTEXT" : "SASL_SSL")
        .strip()
        .toUpperCase(Locale.ROOT);
  }

  String mechanism(Map<String, String> given) {
    return given.getOrDefault(MECHANISM, account.isEmpty() ? "GSSAPI" : "SCRAM-SHA-512").strip();
  }

  /** The settings to put under those that were given. */
  Map<String, String> under(Map<String, String> given) {
    String protocol = protocol(given);
    Map<String, String> settings = new HashMap<>();
    if (protocol.endsWith("SSL")) {
      settings.putAll(hasAny(given, "ssl.truststore.") ? Map.of() : trust);
      settings.putAll(hasAny(given, "ssl.keystore.") ? Map.of() : identity);
    }
    if (protocol.startsWith("SASL")) {
      String mechanism = mechanism(given);
      settings.put(PROTOCOL, protocol);
      settings.put(MECHANISM, mechanism);
      if (!given.containsKey(JAAS)) {
        settings.putAll(login(mechanism));
      }
    }
    return settings;
  }

  /**
   * Kafka takes a ticket that the KDC refuses for a passing fault, and tells only of its timeout.
   */
  Optional<Diagnosis> whyNoTicket(Map<String, String> given, String host) {
    if (!under(given).containsKey(LOGIN_CLASS)) {
      return Optional.empty();
    }
    String service = given.getOrDefault("sasl.kerberos.service.name", TicketLogin.SERVICE);
    try (KerberosLogin login =
        KerberosLogin.open(ClusterConfig.builder().setAll(kerberos).build())) {
      login.call(() -> ServiceTicket.token(service, host));
      return Optional.empty();
    } catch (Exception e) {
      return KerberosDiagnoses.TABLE
          .find(e)
          .map(
              why ->
                  Diagnosis.of(
                      why.cause(),
                      service + "/" + host + ": " + why.evidence(),
                      why.fix()
                          + " If the service is not "
                          + service
                          + ", set kafka.sasl.kerberos.service.name."));
    }
  }

  private Map<String, String> login(String mechanism) {
    if (mechanism.equals("GSSAPI") && !kerberos.isEmpty()) {
      return Map.of(
          JAAS,
          Jaas.line(TicketLogin.class.getSimpleName(), kerberos),
          LOGIN_CLASS,
          TicketLogin.class.getName());
    }
    if (mechanism.matches("PLAIN|SCRAM-.*") && !account.isEmpty()) {
      Class<?> module = mechanism.equals("PLAIN") ? PlainLoginModule.class : ScramLoginModule.class;
      return Map.of(JAAS, Jaas.line(module.getName(), account));
    }
    return Map.of();
  }

  private static boolean hasAny(Map<String, String> given, String prefix) {
    return given.keySet().stream().anyMatch(key -> key.startsWith(prefix));
  }

  @Override
  public String toString() {
    return "a login to Kafka";
  }
}
