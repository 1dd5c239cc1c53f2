package io.howdah.benchmarks.servers;

import java.beans.Expression;
import java.io.File;

/** Kerby's KDC with one user, whose keytab it leaves beside its krb5.conf. Takes the port. */
public final class StockKdc {
  static final String PRINCIPAL = "tester@EXAMPLE.COM";
  static final String KEYTAB = "tester.keytab";

  private StockKdc() {}

  public static void main(String[] port) throws Exception {
    Object kdc =
        call(Class.forName("org.apache.kerby.kerberos.kerb.server.SimpleKdcServer"), "new");
    call(kdc, "setWorkDir", new File("."));
    call(kdc, "setKdcTcpPort", Integer.valueOf(port[0]));
    call(kdc, "setAllowUdp", false);
    call(kdc, "init");
    call(kdc, "createPrincipal", PRINCIPAL);
    call(kdc, "exportPrincipal", PRINCIPAL, new File(KEYTAB));
    call(kdc, "start");
  }

  private static Object call(Object target, String method, Object... arguments) throws Exception {
    return new Expression(target, method, arguments).getValue();
  }
}
