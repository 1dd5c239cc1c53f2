package io.howdah.testkit.launcher;

import java.io.IOException;
import java.io.Reader;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.Collections;
import java.util.Properties;
import javax.net.ssl.SSLSocketFactory;

/**
 * Starts UnboundID's in-memory directory, whose own command line binds to every address.
 *
 * <p>Arguments: the base name, the port, and a properties file of names and their passwords.
 */
public final class LdapLauncher {
  private static final String PACKAGE = "com.unboundid.ldap.listener.";

  private LdapLauncher() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Properties accounts = new Properties();
    try (Reader file = Files.newBufferedReader(Paths.get(args[2]))) {
      accounts.load(file);
    }
    Class<?> configType = Class.forName(PACKAGE + "InMemoryDirectoryServerConfig");
    Object config =
        configType.getConstructor(String[].class).newInstance((Object) new String[] {args[0]});
    for (String name : accounts.stringPropertyNames()) {
      configType
          .getMethod("addAdditionalBindCredentials", String.class, String.class)
          .invoke(config, name, accounts.getProperty(name));
    }
    Object listener =
        Class.forName(PACKAGE + "InMemoryListenerConfig")
            .getMethod(
                "createLDAPConfig",
                String.class,
                InetAddress.class,
                int.class,
                SSLSocketFactory.class)
            .invoke(
                null, "ldap", InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]), null);
    configType
        .getMethod("setListenerConfigs", Collection.class)
        .invoke(config, Collections.singleton(listener));
    Class<?> server = Class.forName(PACKAGE + "InMemoryDirectoryServer");
    server
        .getMethod("startListening")
        .invoke(server.getConstructor(configType).newInstance(config));
  }
}
