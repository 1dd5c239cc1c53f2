package io.howdah.hive;

import static java.util.Objects.requireNonNull;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.Packaging;
import io.howdah.hive.internal.HiveClient;
import io.howdah.hive.internal.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.security.GroupMappingServiceProvider;
import org.jspecify.annotations.Nullable;

/**
 * One Hive session inside this JVM. It prints nothing unless it is given streams, and leaves the
 * host's logging alone.
 *
 * <p>Thread-safe. A session runs one statement at a time, in the order of the calls, and keeps its
 * database, settings and temporary objects between them. Open several to work in parallel.
 * Interrupting a thread that waits for a statement cancels the statement.
 *
 * <p>Wherever HQL is taken with parameters, each {@code ?} stands for one value, which is never
 * read as HQL. A statement that fails throws {@link HqlException}, and those after it do not run.
 */
public interface EmbeddedHive extends AutoCloseable {
  /** Opens a session on a cluster, or on the directory of a local config. */
  static EmbeddedHive open(ClusterConfig cluster) {
    return builder(cluster).open();
  }

  /** Opens an empty Hive that inherits nothing, and is thrown away on close. */
  static EmbeddedHive temporary() {
    return temporaryBuilder().open();
  }

  static Builder builder(ClusterConfig cluster) {
    return new Builder(cluster.toBuilder(), false);
  }

  /** Like {@link #temporary()}, with options. */
  static Builder temporaryBuilder() {
    return new Builder(ClusterConfig.builder(), true);
  }

  /** Runs statements, and prints their rows to {@link Builder#out}. */
  void execute(String hql, @Nullable Object... parameters);

  /** Runs statements, and returns the rows of the last, up to {@code howdah.read.limit} bytes. */
  HiveRows query(String hql, @Nullable Object... parameters);

  /** Like {@link #query(String, Object...)}, with each row {@linkplain HiveRow#as mapped}. */
  default <T> List<T> query(Class<T> type, String hql, @Nullable Object... parameters) {
    return query(hql, parameters).stream().map(row -> row.as(type)).toList();
  }

  /** Runs a script, and returns the rows of its last statement. */
  HiveRows query(HiveScript script);

  /** Reads a result of any size in constant memory. Close the stream. */
  Stream<HiveRow> stream(String hql, @Nullable Object... parameters);

  /** Like {@link #stream(String, Object...)}, with each row {@linkplain HiveRow#as mapped}. */
  default <T> Stream<T> stream(Class<T> type, String hql, @Nullable Object... parameters) {
    return stream(hql, parameters).map(row -> row.as(type));
  }

  default void runScript(Path file) {
    runScript(file, Map.of());
  }

  /** Runs a UTF-8 file, with variables that last as long as it runs. */
  default void runScript(Path file, Map<String, ?> variables) {
    runScript(HiveScript.builder().file(file).hivevars(variables).build());
  }

  void runScript(HiveScript script);

  /** Like {@link #execute}, and returns at once. The run queues behind the session's other work. */
  HiveRun submit(String hql, @Nullable Object... parameters);

  /** Like {@link #runScript(HiveScript)}, and returns at once. */
  HiveRun submit(HiveScript script);

  /**
   * Does what the {@code hive} command does with these arguments, and returns its exit code. The
   * session's database, variables and settings are as before when it returns.
   */
  int cli(String... arguments);

  /** The config of this session. With that of a temporary one, further sessions can join it. */
  ClusterConfig config();

  /** Cancels what is running or queued, with its YARN jobs, and ends the session. */
  @Override
  void close();

  /** Describes a session. Not thread-safe. */
  final class Builder {
    private final ClusterConfig.Builder config;
    private final boolean temporary;
    private OutputStream out = OutputStream.nullOutputStream();
    private OutputStream info = OutputStream.nullOutputStream();
    private OutputStream err = OutputStream.nullOutputStream();
    private @Nullable Function<String, ? extends Collection<String>> groups;
    private Clock clock = Clock.systemUTC();
    private boolean shell;
    private Packaging packaging = Packaging.defaults();

    private Builder(ClusterConfig.Builder config, boolean temporary) {
      this.config = config;
      this.temporary = temporary;
    }

    /** Sets a key of Hive's, Hadoop's or Howdah's for this session, as the config would. */
    public Builder set(String key, String value) {
      config.set(key, value);
      return this;
    }

    /** Where rows are printed, in UTF-8. If writing fails, so does the statement. Never closed. */
    public Builder out(OutputStream stream) {
      out = requireNonNull(stream, "out");
      return this;
    }

    /** Where Hive's progress messages are printed. */
    public Builder info(OutputStream stream) {
      info = requireNonNull(stream, "info");
      return this;
    }

    /** Where Hive's error messages are printed. */
    public Builder err(OutputStream stream) {
      err = requireNonNull(stream, "err");
      return this;
    }

    /**
     * Gives the user's groups for grants, in place of this machine's. The client asserts them, so
     * they are no access control.
     */
    public Builder groups(Function<String, ? extends Collection<String>> groupsOfUser) {
      groups = requireNonNull(groupsOfUser, "groups");
      return this;
    }

    /** Like {@link #groups(Function)}. A user who is not in the map has no groups. */
    public Builder groups(Map<String, ? extends Collection<String>> groupsByUser) {
      Map<String, Collection<String>> copy = Map.copyOf(groupsByUser);
      return groups(user -> copy.getOrDefault(user, List.of()));
    }

    /**
     * Like {@link #groups(Function)}. Give a provider that is {@code Configurable} its conf first.
     */
    public Builder groups(GroupMappingServiceProvider provider) {
      return groups(
          user -> {
            try {
              return provider.getGroups(user);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }

    /** The source of {@code current_timestamp} and {@code current_date}, and their time zone. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return timeZone(clock.getZone());
    }

    /** The session's time zone; by default this JVM's. */
    public Builder timeZone(ZoneId zone) {
      return set("hive.local.time.zone", zone.getId());
    }

    /** Lets {@code !command} run programs on this machine. */
    public Builder allowShell() {
      shell = true;
      return this;
    }

    /** Changes what is shipped to YARN with a query that uses classes of yours. */
    public Builder packaging(Packaging packaging) {
      this.packaging = requireNonNull(packaging, "packaging");
      return this;
    }

    /**
     * Opens the session, and returns when its metastore has answered.
     *
     * @throws HowdahException if the metastore is down, of another version, or in use
     */
    public EmbeddedHive open() {
      return HiveClient.open(
          new Options(config.build(), temporary, out, info, err, groups, clock, shell, packaging));
    }
  }
}
