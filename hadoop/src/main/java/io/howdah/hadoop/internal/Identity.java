package io.howdah.hadoop.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import io.howdah.internal.security.KerberosLogin;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who one client is to Hadoop: a name, or a Kerberos login. It never sets the JVM's login user, so
 * any number of identities live side by side. Thread-safe.
 */
public final class Identity implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Identity.class);

  private final UserGroupInformation user;
  private final @Nullable KerberosLogin login;
  private final Deque<AutoCloseable> held;

  private Identity(
      UserGroupInformation user, @Nullable KerberosLogin login, Deque<AutoCloseable> held) {
    this.user = user;
    this.login = login;
    this.held = held;
  }

  /** Logs in, if the configuration, which is from {@link Configurations#from}, says Kerberos. */
  public static Identity of(ClusterConfig config, Configuration conf) {
    Deque<AutoCloseable> held = new ConcurrentLinkedDeque<>();
    try {
      Identity identity = open(config, conf, held);
      if (SecurityMode.isKerberos(conf)
          && !Keys.USER.find(config).orElse(identity.name()).equals(identity.name())) {
        throw KerberosLogin.otherUser(config.user(), identity.user.getUserName());
      }
      return identity;
    } catch (IOException | RuntimeException e) {
      release(held);
      throw HadoopDiagnoses.explain("log in to Hadoop", e);
    }
  }

  private static Identity open(ClusterConfig config, Configuration conf, Deque<AutoCloseable> held)
      throws IOException {
    boolean kerberos = SecurityMode.isKerberos(conf);
    boolean borrowed = kerberos && !KerberosLogin.isNamedIn(config) && applicationHasLoggedIn();
    KerberosLogin login = kerberos && !borrowed ? KerberosLogin.open(config) : null;
    if (login != null) {
      held.push(login);
    }
    SecurityMode.acquire(conf);
    held.push(SecurityMode::release);
    if (borrowed) {
      // The file systems that Hadoop caches for this user are the application's too, so they stay.
      return new Identity(UserGroupInformation.getCurrentUser(), null, held);
    }
    return owning(
        login == null
            ? UserGroupInformation.createRemoteUser(config.user())
            : SecurityMode.userOf(login.subject(), conf),
        login,
        held);
  }

  /** With its own keytab, or with the tokens that YARN gives a container. */
  private static boolean applicationHasLoggedIn() throws IOException {
    if (!SecurityMode.isTheApplications()) {
      return false;
    }
    UserGroupInformation current = UserGroupInformation.getCurrentUser();
    return UserGroupInformation.getRealUserOrSelf(current).hasKerberosCredentials()
        || !current.getTokens().isEmpty();
  }

  /** Hadoop would keep the file systems that it has cached for a user for ever. */
  private static Identity owning(
      UserGroupInformation user, @Nullable KerberosLogin login, Deque<AutoCloseable> held) {
    held.push(() -> FileSystem.closeAllForUGI(user));
    return new Identity(user, login, held);
  }

  /** It shares this identity's login, and so must be closed first. */
  Identity actingFor(String name) {
    return owning(
        UserGroupInformation.createProxyUser(
            name, Objects.requireNonNullElse(user.getRealUser(), user)),
        login,
        new ConcurrentLinkedDeque<>());
  }

  public String name() {
    return user.getShortUserName();
  }

  /** Throws the reason if the ticket has run out, where Hadoop would say only that it has none. */
  void requireTicket() {
    if (login != null) {
      login.subject();
    }
  }

  /**
   * Runs as this user. A pool's thread keeps the user who created it, so each task needs its own
   * call.
   */
  public <T> T call(Callable<T> work) throws Exception {
    SecurityMode.keep();
    try {
      return user.doAs((PrivilegedExceptionAction<T>) work::call);
    } catch (UndeclaredThrowableException e) {
      throw e.getCause() instanceof Exception checked ? checked : e;
    }
  }

  @Override
  public void close() {
    release(held);
  }

  private static void release(Deque<AutoCloseable> held) {
    for (AutoCloseable last = held.poll(); last != null; last = held.poll()) {
      try {
        last.close();
      } catch (Exception e) {
        LOG.warn("A Hadoop user's file systems or login did not close cleanly", e);
      }
    }
  }
}
