package io.howdah.hive.internal;

import io.howdah.hive.internal.jobs.Shipper;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.hive.cli.CliSessionState;
import org.apache.hadoop.hive.common.log.ProgressMonitor;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Hive's state of a session, through which the classes that Hive creates find what is Howdah's. */
public final class EmbeddedState extends CliSessionState {
  private final Options options;
  private final Console console;
  private final @Nullable Shipper shipper;
  private volatile Execution execution = new Execution();
  private Instant now;

  EmbeddedState(HiveConf conf, Options options, @Nullable Shipper shipper) throws IOException {
    super(conf);
    this.options = options;
    this.shipper = shipper;
    this.now = options.clock().instant();
    this.console =
        new Console(options, line -> execution.log(line), line -> execution.complain(line));
    console.attachTo(this);
  }

  /** This thread's session, unless Hive is being used without Howdah. */
  public static Optional<EmbeddedState> current() {
    return SessionState.get() instanceof EmbeddedState ours ? Optional.of(ours) : Optional.empty();
  }

  /**
   * Starts the session on this thread. The authenticator's name is in the settings only meanwhile.
   */
  void start() {
    HiveConf conf = getConf();
    String key = ConfVars.HIVE_AUTHENTICATOR_MANAGER.varname;
    String configured = conf.getVar(ConfVars.HIVE_AUTHENTICATOR_MANAGER);
    if (options.groups() != null
        || configured.equals(ConfVars.HIVE_AUTHENTICATOR_MANAGER.getDefaultValue())) {
      conf.set(key, GroupAuthenticator.class.getName());
    }
    SessionState.setCurrentSessionState(this);
    try {
      getAuthenticator();
    } finally {
      conf.set(key, configured);
    }
    SessionState.start(this);
  }

  Options options() {
    return options;
  }

  Console console() {
    return console;
  }

  /** What takes jobs to YARN; empty in a local session. */
  public Optional<Shipper> shipper() {
    return Optional.ofNullable(shipper);
  }

  /** The work that the session's thread is doing now. */
  public Execution execution() {
    return execution;
  }

  void begin(Execution next) {
    execution = next;
  }

  @Override
  public void setupQueryCurrentTimestamp() {
    now = options.clock().instant();
  }

  @Override
  public Instant getQueryCurrentTimestamp() {
    return now;
  }

  /**
   * Hive prints no error in a silent session unless this is true, and some errors it only prints.
   */
  @Override
  public boolean getIsQtestLogging() {
    return true;
  }

  /** Tez reports its progress here. */
  @Override
  public void updateProgressMonitor(@Nullable ProgressMonitor monitor) {
    super.updateProgressMonitor(monitor);
    if (monitor != null) {
      execution.jobProgress(monitor.progressedPercentage());
      Optional.ofNullable(getTezSession())
          .map(TezSessionState::getSession)
          .ifPresent(
              tez -> execution.jobKnownAs(String.valueOf(tez.getAppMasterApplicationId()), null));
    }
  }
}
