package io.howdah.hadoop.internal;

import io.howdah.ClusterConfig;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who one client is to Hadoop. It never touches the JVM's login user, so any number of identities
 * live side by side. Thread-safe.
 */
public final class Identity implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Identity.class);

  private final UserGroupInformation user;

  private Identity(UserGroupInformation user) {
    this.user = user;
  }

  public static Identity of(ClusterConfig config) {
    return new Identity(UserGroupInformation.createRemoteUser(config.user()));
  }

  Identity actingFor(String name) {
    return new Identity(
        UserGroupInformation.createProxyUser(
            name, Objects.requireNonNullElse(user.getRealUser(), user)));
  }

  public String name() {
    return user.getShortUserName();
  }

  /**
   * Runs as this user. A pool's thread keeps the user who created it, so each task needs its own
   * call.
   */
  public <T> T call(Callable<T> work) throws Exception {
    try {
      return user.doAs((PrivilegedExceptionAction<T>) work::call);
    } catch (UndeclaredThrowableException e) {
      throw e.getCause() instanceof Exception checked ? checked : e;
    }
  }

  /** Closes the file systems that Hadoop has cached for this identity, and would keep for ever. */
  @Override
  public void close() {
    try {
      FileSystem.closeAllForUGI(user);
    } catch (IOException e) {
      LOG.warn("A file system of {} did not close cleanly", name(), e);
    }
  }
}
