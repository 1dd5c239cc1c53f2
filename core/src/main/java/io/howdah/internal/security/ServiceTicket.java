package io.howdah.internal.security;

import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;

/** Proves a login to one service on one host, and does not let it act for the user. */
public final class ServiceTicket {
  private static final String SPNEGO = "1.3.6.1.5.5.2";

  private ServiceTicket() {}

  /** A token that is good once. Call it through {@link KerberosLogin#call}. */
  public static byte[] token(String service, String host) throws GSSException {
    GSSManager gss = GSSManager.getInstance();
    GSSContext context =
        gss.createContext(
            gss.createName(service + "@" + host, GSSName.NT_HOSTBASED_SERVICE),
            new Oid(SPNEGO),
            null,
            GSSContext.DEFAULT_LIFETIME);
    try {
      context.requestCredDeleg(false);
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }
}
