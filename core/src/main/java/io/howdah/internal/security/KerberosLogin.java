package io.howdah.internal.security;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.internal.Mutex;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.internal.config.SiteFiles;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's Kerberos login. It keeps one {@link Subject} for life and replaces the ticket in it
 * before that expires, so a library that holds on to the subject stays logged in. Thread-safe.
 */
public final class KerberosLogin implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KerberosLogin.class);
  private static final String NAME_RULES = "hadoop.security.auth_to_local";

  /** A sleeping machine stops the timer but not the ticket, so the clock is read this often. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);

  private final TicketSource source;
  private final String principal;
  private final String user;
  private final Subject subject = new Subject();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("kerberos"));
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Mutex renewing = new Mutex();
  private volatile KerberosTicket ticket;

  private KerberosLogin(ClusterConfig config) {
    source = TicketSource.of(config);
    ticket = source.first();
    principal = ticket.getClient().getName();
    user = userOf(config, principal);
    subject.getPrincipals().add(ticket.getClient());
    install(ticket);
  }

  /** Whether the config names a login, or else its Hadoop settings demand one. */
  public static boolean isAskedFor(ClusterConfig config) {
    return isNamedIn(config)
        || (config.localDirectory().isEmpty()
            && SiteFiles.value(config, "hadoop.security.authentication")
                .filter("kerberos"::equalsIgnoreCase)
                .isPresent());
  }

  /** Whether Howdah's own keys name a login. */
  public static boolean isNamedIn(ClusterConfig config) {
    return Stream.of(Keys.KERBEROS_PRINCIPAL, Keys.KERBEROS_CACHE)
        .anyMatch(key -> key.find(config).isPresent());
  }

  /**
   * Logs in, from the default ticket cache if the config names no other way.
   *
   * @throws HowdahException with a diagnosis, if that fails
   */
  public static KerberosLogin open(ClusterConfig config) {
    Krb5Conf.acquire(config);
    try {
      KerberosLogin login = new KerberosLogin(config);
      login.scheduleRenewal();
      return login;
    } catch (RuntimeException e) {
      Krb5Conf.release();
      throw e;
    }
  }

  /** The full name, as in {@code etl/gateway@EXAMPLE.COM}. */
  public String principal() {
    return principal;
  }

  /** The name by which the cluster knows the principal, as in {@code etl}. */
  public String user() {
    return user;
  }

  /**
   * The same subject each time, with a current ticket.
   *
   * @throws HowdahException with a diagnosis, if the ticket has expired and no other can be had
   */
  public Subject subject() {
    if (!closed.get() && left().isNegative()) {
      renewing.run(this::renewIfDue);
    }
    return subject;
  }

  /** Runs with the subject where GSSAPI looks for it. */
  public <T> T call(Callable<T> work) throws Exception {
    try {
      return Subject.doAs(subject(), (PrivilegedExceptionAction<T>) work::call);
    } catch (PrivilegedActionException e) {
      throw e.getException();
    }
  }

  /** The user that a principal is by default: {@code etl} for {@code etl/gateway@EXAMPLE.COM}. */
  public static String firstPart(String principal) {
    return principal.split("[/@]", 2)[0];
  }

  /** Only the cluster's rules can make a principal another user than its first part. */
  private static String userOf(ClusterConfig config, String principal) {
    String plain = firstPart(principal);
    Optional<String> named = Keys.USER.find(config);
    if (named.filter(name -> !name.equals(plain)).isPresent()
        && SiteFiles.value(config, NAME_RULES).isEmpty()) {
      throw otherUser(named.get(), principal);
    }
    return named.orElse(plain);
  }

  /** The refusal of a config whose user is not the one who has logged in. */
  public static InvalidInputException otherUser(String user, String principal) {
    return new InvalidInputException(
        "The config",
        List.of(
            Keys.USER.name()
                + " is "
                + user
                + ", but the Kerberos login is "
                + principal
                + ". Unset it, and use as(user) to act for someone else. If the cluster maps this principal to that user, give its "
                + NAME_RULES
                + "."));
  }

  private Duration left() {
    return Duration.between(Instant.now(), ticket.getEndTime().toInstant());
  }

  /** Half a ticket's life is left for outlasting a KDC that is down. */
  private void renewIfDue() {
    Duration life =
        Duration.between(ticket.getStartTime().toInstant(), ticket.getEndTime().toInstant());
    if (left().compareTo(life.dividedBy(2)) < 0) {
      KerberosTicket next = source.after(ticket);
      if (TicketSource.outlasts(next, ticket) && !closed.get()) {
        install(next);
        ticket = next;
      }
    }
  }

  /** The JDK takes a subject's first ticket for the granting one, so the service tickets go too. */
  private void install(KerberosTicket granting) {
    Set<Object> credentials = subject.getPrivateCredentials();
    synchronized (credentials) {
      credentials.removeIf(KerberosTicket.class::isInstance);
      credentials.add(TicketSource.copy(granting));
    }
  }

  private void scheduleRenewal() {
    long pause =
        left().isNegative()
            ? LONGEST_PAUSE.toMillis()
            : Math.max(
                SHORTEST_PAUSE.toMillis(),
                Math.min(LONGEST_PAUSE.toMillis(), left().toMillis() / 4));
    var unused = renewer.schedule(this::renewInBackground, pause, TimeUnit.MILLISECONDS);
  }

  private void renewInBackground() {
    try {
      renewing.run(this::renewIfDue);
    } catch (RuntimeException e) {
      LOG.warn(
          "The ticket of {}, good until {}, was not renewed. {}",
          principal,
          ticket.getEndTime().toInstant(),
          e.getMessage());
    }
    if (!closed.get()) {
      scheduleRenewal();
    }
  }

  /** Ends the renewal and takes the tickets out of the subject. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      Threads.stop(renewer);
      subject.getPrivateCredentials().removeIf(KerberosTicket.class::isInstance);
      Krb5Conf.release();
    }
  }
}
