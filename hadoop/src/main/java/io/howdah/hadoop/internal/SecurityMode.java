package io.howdah.hadoop.internal;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTHENTICATION;
import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTH_TO_LOCAL;

import io.howdah.HowdahException;
import java.io.IOException;
import javax.security.auth.Subject;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's switch between simple authentication and Kerberos, of which a JVM has one. The first
 * client sets it, later ones must agree, and the last to close puts it back.
 */
final class SecurityMode {
  /** Hadoop refuses a principal for which it has no rule, such as one from a trusted realm. */
  private static final String FIRST_PART = "RULE:[1:$1] RULE:[2:$1]";

  private static int clients;
  private static boolean kerberos;

  /** What Howdah has given Hadoop; null while the mode is the JVM's own. */
  private static @Nullable Configuration applied;

  private static boolean wasUntouched;
  private static @Nullable String earlierRules;

  private SecurityMode() {}

  static boolean isKerberos(Configuration conf) {
    return "kerberos".equalsIgnoreCase(conf.getTrimmed(HADOOP_SECURITY_AUTHENTICATION));
  }

  /** Whether the application, or the framework that runs it, has turned Kerberos on. */
  static synchronized boolean isTheApplications() {
    return applied == null
        && UserGroupInformation.isInitialized()
        && UserGroupInformation.isSecurityEnabled();
  }

  static synchronized void acquire(Configuration conf) throws IOException {
    boolean wanted = isKerberos(conf);
    if (clients > 0 ? wanted != kerberos : !wanted && isTheApplications()) {
      throw conflict(wanted);
    }
    if (clients == 0 && !isTheApplications()) {
      // Hadoop would take its mode from the classpath, which may hold another cluster's files.
      wasUntouched = !UserGroupInformation.isInitialized() && isKerberos(new Configuration());
      if (wanted && !wasUntouched) {
        // Made later, it would log in from the default cache, with a thread that runs kinit.
        UserGroupInformation.getLoginUser();
      }
      if (wanted || wasUntouched) {
        earlierRules = KerberosName.getRules();
        try {
          apply(conf);
        } catch (RuntimeException e) {
          // Hadoop has switched before it finds the fault.
          restore();
          throw e;
        }
        SecurityUtil.setConfiguration(conf);
      }
    }
    kerberos = wanted;
    clients++;
  }

  /** Hadoop's user for a login, named by the rules of its own cluster. */
  static synchronized UserGroupInformation userOf(Subject subject, Configuration conf)
      throws IOException {
    if (applied != null) {
      apply(conf);
    }
    return UserGroupInformation.getUGIFromSubject(subject);
  }

  /** Spark, for one, sets the mode from the classpath when it starts. */
  static synchronized void keep() {
    if (applied != null && UserGroupInformation.isSecurityEnabled() != kerberos) {
      UserGroupInformation.setConfiguration(applied);
    }
  }

  static synchronized void release() throws IOException {
    if (--clients > 0 || applied == null) {
      return;
    }
    applied = null;
    if (UserGroupInformation.getLoginUser().isFromKeytab()) {
      // The application has logged in meanwhile, and the mode is now its own.
      return;
    }
    restore();
  }

  private static void restore() {
    Configuration own = new Configuration();
    SecurityUtil.setConfiguration(own);
    if (wasUntouched) {
      UserGroupInformation.reset();
    } else {
      own.set(HADOOP_SECURITY_AUTHENTICATION, "simple");
      UserGroupInformation.setConfiguration(own);
      KerberosName.setRules(earlierRules);
    }
  }

  private static void apply(Configuration conf) {
    Configuration copy = new Configuration(conf);
    copy.set(
        HADOOP_SECURITY_AUTH_TO_LOCAL,
        (conf.get(HADOOP_SECURITY_AUTH_TO_LOCAL, "") + " " + FIRST_PART).strip());
    KerberosName.resetDefaultRealm();
    UserGroupInformation.setConfiguration(copy);
    applied = copy;
  }

  private static HowdahException conflict(boolean wanted) {
    String simple = "simple authentication, as engines in this JVM do";
    return new HowdahException(
        "Hadoop has one security mode for a JVM. This config needs "
            + (wanted ? "Kerberos" : simple)
            + ", but "
            + (clients > 0 ? "an open client uses " : "the application has turned on ")
            + (wanted ? simple : "Kerberos")
            + ". "
            + (clients > 0 ? "Close that client first, or use" : "Use")
            + " another JVM.");
  }
}
