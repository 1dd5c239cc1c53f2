package io.howdah.testkit.launcher;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.beans.Expression;
import java.io.File;
import java.nio.file.Files;
import java.util.List;

/**
 * Runs Apache Kerby's KDC, and does an admin's and kinit's work on request. A request is a file
 * named {@code *.request}, and is deleted when it has been served. Its lines are a principal, its
 * keytab and, to have a ticket as well, a cache, and the seconds for which the ticket is good and
 * renewable.
 *
 * <p>Arguments: the folder of requests, the realm, the port, and keys with their values.
 */
public final class KdcLauncher {
  private static final String KERBY = "org.apache.kerby.";

  private KdcLauncher() {}

  public static void main(String[] args) throws Exception {
    File folder = new File(args[0]);
    Object kdc = call(Class.forName(KERBY + "kerberos.kerb.server.SimpleKdcServer"), "new");
    call(kdc, "setWorkDir", folder);
    call(kdc, "setKdcRealm", args[1]);
    call(kdc, "setKdcTcpPort", Integer.valueOf(args[2]));
    call(kdc, "setAllowUdp", false);
    for (int i = 3; i < args.length; i += 2) {
      call(call(kdc, "getKdcConfig"), "setString", args[i], args[i + 1]);
    }
    call(kdc, "init");
    call(kdc, "start");
    while (true) {
      for (File request : folder.listFiles((parent, name) -> name.endsWith(".request"))) {
        serve(kdc, Files.readAllLines(request.toPath()));
        Files.delete(request.toPath());
      }
      Thread.sleep(20);
    }
  }

  private static void serve(Object kdc, List<String> request) throws Exception {
    String principal = request.get(0);
    File keytab = new File(request.get(1));
    if (!keytab.exists()) {
      call(kdc, "createPrincipal", principal);
      call(kdc, "exportPrincipal", principal, keytab);
    }
    if (request.size() > 2) {
      Object options = call(Class.forName(KERBY + "KOptions"), "new");
      call(options, "add", option("CLIENT_PRINCIPAL"), principal);
      call(options, "add", option("USE_KEYTAB"), true);
      call(options, "add", option("KEYTAB_FILE"), keytab);
      call(options, "add", option("LIFE_TIME"), Integer.valueOf(request.get(3)));
      call(options, "add", option("RENEWABLE_TIME"), Integer.valueOf(request.get(4)));
      call(options, "add", option("KrbKdcOption", "RENEWABLE_OK"), !request.get(4).equals("0"));
      Object client = call(kdc, "getKrbClient");
      File fresh = new File(keytab + ".ticket");
      call(client, "storeTicket", call(client, "requestTgt", options), fresh);
      Files.move(fresh.toPath(), new File(request.get(2)).toPath(), ATOMIC_MOVE);
    }
  }

  private static Object option(String name) throws ReflectiveOperationException {
    return option("KrbOption", name);
  }

  private static Object option(String kind, String name) throws ReflectiveOperationException {
    return Class.forName(KERBY + "kerberos.kerb.client." + kind).getField(name).get(null);
  }

  private static Object call(Object target, String method, Object... args) throws Exception {
    return new Expression(target, method, args).getValue();
  }
}
