package io.howdah.streaming.internal.kafka;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.internal.security.KerberosLogin;
import java.util.Map;
import java.util.Objects;
import javax.security.auth.Subject;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.Login;
import org.jspecify.annotations.Nullable;

/**
 * Howdah's Kerberos login for Kafka's clients, which make it by its name and share it. Kafka's own
 * knows no other krb5.conf than the JVM's, and needs /usr/bin/kinit to follow a ticket cache.
 */
public final class TicketLogin implements Login {
  static final String SERVICE = "kafka";

  private ClusterConfig config = ClusterConfig.builder().build();
  private String service = SERVICE;
  private volatile @Nullable KerberosLogin login;

  /** The options of the JAAS entry are Howdah's keys. */
  @Override
  public void configure(
      Map<String, ?> settings,
      String entry,
      Configuration jaas,
      AuthenticateCallbackHandler handler) {
    config =
        ClusterConfig.builder()
            .setAll(jaas.getAppConfigurationEntry(entry)[0].getOptions())
            .build();
    service = Objects.toString(settings.get(SaslConfigs.SASL_KERBEROS_SERVICE_NAME), service);
  }

  /** LoginManager has no use for the result. */
  @Override
  public @Nullable LoginContext login() {
    login = KerberosLogin.open(config);
    return null;
  }

  @Override
  public Subject subject() {
    return requireNonNull(login).subject();
  }

  @Override
  public String serviceName() {
    return service;
  }

  @Override
  public void close() {
    requireNonNull(login).close();
  }
}
