package io.howdah.internal.security;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's one krb5.conf. The first login chooses it, later ones must agree, and the last to close
 * leaves the JVM as it was.
 */
final class Krb5Conf {
  private static final String PROPERTY = "java.security.krb5.conf";

  private static int logins;
  private static boolean setByUs;

  private Krb5Conf() {}

  static synchronized void acquire(ClusterConfig config) {
    Path current = absolute(Optional.ofNullable(System.getProperty(PROPERTY)));
    Path wanted = absolute(Keys.KERBEROS_CONF.find(config));
    if (wanted != null && current == null && logins == 0) {
      System.setProperty(PROPERTY, wanted.toString());
      setByUs = true;
    } else if (wanted == null ? setByUs : !wanted.equals(current)) {
      throw new HowdahException(
          "A JVM has one krb5.conf. This config asks for "
              + describe(wanted)
              + ", but "
              + (setByUs || current == null ? "an open client uses " : "-D" + PROPERTY + " names ")
              + describe(current)
              + ". Put all realms in one file and name it in each config's "
              + Keys.KERBEROS_CONF.name()
              + ", or close the other client first.");
    }
    logins++;
  }

  static synchronized void release() {
    if (--logins == 0 && setByUs) {
      System.clearProperty(PROPERTY);
      setByUs = false;
    }
  }

  private static @Nullable Path absolute(Optional<String> file) {
    return file.map(name -> Path.of(name).toAbsolutePath().normalize()).orElse(null);
  }

  private static String describe(@Nullable Path file) {
    return Objects.toString(file, "the system's");
  }
}
