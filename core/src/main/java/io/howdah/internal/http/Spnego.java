package io.howdah.internal.http;

import io.howdah.ClusterConfig;
import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.UnreachableException;
import io.howdah.internal.Mutex;
import io.howdah.internal.run.StackTraces;
import io.howdah.internal.security.KerberosDiagnoses;
import io.howdah.internal.security.KerberosLogin;
import java.io.IOException;
import java.util.Base64;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.jspecify.annotations.Nullable;

/**
 * Kerberos over HTTP. It logs in at first use. A header is good for one request to one host, and
 * does not let that host act for the user. Thread-safe.
 */
final class Spnego implements AutoCloseable {
  private static final String MECHANISM = "1.3.6.1.5.5.2";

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
      return "Negotiate " + Base64.getEncoder().encodeToString(login().call(() -> token(host)));
    } catch (UnreachableException e) {
      throw outage(new DeniedException(e));
    } catch (HowdahException e) {
      throw new DeniedException(e);
    } catch (Exception e) {
      String action = "get a Kerberos ticket for HTTP/" + host;
      if (KerberosDiagnoses.TABLE.find(e).isEmpty()
          && StackTraces.causes(e).stream().anyMatch(IOException.class::isInstance)) {
        throw outage(
            new DeniedException(
                action, Diagnosis.of("the KDC does not answer.", e.toString(), ""), e));
      }
      throw new DeniedException(KerberosDiagnoses.TABLE.explain(action, e));
    }
  }

  private static UnreachableException outage(DeniedException denied) {
    return new UnreachableException(String.valueOf(denied.getMessage()), denied);
  }

  private static byte[] token(String host) throws GSSException {
    GSSManager gss = GSSManager.getInstance();
    GSSContext context =
        gss.createContext(
            gss.createName("HTTP@" + host, GSSName.NT_HOSTBASED_SERVICE),
            new Oid(MECHANISM),
            null,
            GSSContext.DEFAULT_LIFETIME);
    try {
      context.requestCredDeleg(false);
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }

  @Override
  public void close() {
    closed = true;
    if (login != null) {
      login.close();
    }
  }
}
