package io.howdah.internal.http;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Mutex;
import io.howdah.internal.security.KerberosDiagnoses;
import io.howdah.internal.security.KerberosLogin;
import io.howdah.internal.security.ServiceTicket;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Kerberos over HTTP. It logs in at first use. Thread-safe. */
final class Spnego implements AutoCloseable {
  private final ClusterConfig config;
  private final Mutex mutex = new Mutex();
  private volatile @Nullable KerberosLogin login;
  private volatile boolean closed;

  Spnego(ClusterConfig config) {
    this.config = config;
  }

  boolean isAskedFor() {
    return KerberosLogin.isAskedFor(config);
  }

  KerberosLogin login() {
    return mutex.call(this::logInOnce);
  }

  private KerberosLogin logInOnce() {
    if (login == null && !closed) {
      login = KerberosLogin.open(config);
    }
    if (login == null || closed) {
      // It may have been closed while the KDC was asked.
      close();
      throw new HowdahException("The client was closed.");
    }
    return login;
  }

  String headerFor(String host) {
    try {
      return "Negotiate "
          + Base64.getEncoder()
              .encodeToString(login().call(() -> ServiceTicket.token("HTTP", host)));
    } catch (UnreachableException e) {
      throw outage(new DeniedException(e));
    } catch (HowdahException e) {
      throw new DeniedException(e);
    } catch (Exception e) {
      String action = "get a Kerberos ticket for HTTP/" + host;
      Optional<Diagnosis> silence = KerberosDiagnoses.silentKdc(e);
      if (silence.isPresent()) {
        throw outage(new DeniedException(action, silence.get(), e));
      }

      throw new DeniedException(KerberosDiagnoses.TABLE.explain(action, e));
    }
  }

  private static UnreachableException outage(DeniedException denied) {
    return new UnreachableException(String.valueOf(denied.getMessage()), denied);
  }

  @Override
  public void close() {
    closed = true;
    if (login != null) {
      login.close();
    }
  }
}
