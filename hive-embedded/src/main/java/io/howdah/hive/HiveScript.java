package io.howdah.hive;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.hive.internal.script.ScriptText;
import io.howdah.internal.Problems;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** HQL with its variables, settings and time limit. Immutable. */
public final class HiveScript {
  private final String name;
  private final ScriptText source;
  private final Map<String, String> hivevars;
  private final Map<String, String> hiveconfs;
  private final @Nullable Duration timeLimit;

  private HiveScript(Builder builder, ScriptText source) {
    name = Objects.requireNonNullElse(builder.name, source.name());
    this.source = source;
    hivevars = Map.copyOf(builder.hivevars);
    hiveconfs = Map.copyOf(builder.hiveconfs);
    timeLimit = builder.timeLimit;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** For the same text with other variables, settings or limits. */
  public Builder toBuilder() {
    Builder builder = builder().name(name).hivevars(hivevars);
    builder.sources.add(() -> source);
    builder.hiveconfs.putAll(hiveconfs);
    builder.timeLimit = timeLimit;
    return builder;
  }

  /** What errors call this script. */
  public String name() {
    return name;
  }

  public String text() {
    return source.text();
  }

  /** The file or resource that the text came from, beside which {@code SOURCE} looks first. */
  public Optional<URI> location() {
    return Optional.ofNullable(source.location());
  }

  public Map<String, String> hivevars() {
    return hivevars;
  }

  public Map<String, String> hiveconfs() {
    return hiveconfs;
  }

  public Optional<Duration> timeLimit() {
    return Optional.ofNullable(timeLimit);
  }

  @Override
  public String toString() {
    return "HiveScript[" + name + "]";
  }

  /** Builds a {@link HiveScript}. Not thread-safe. */
  public static final class Builder {
    private final List<Supplier<ScriptText>> sources = new ArrayList<>();
    private final Map<String, String> hivevars = new HashMap<>();
    private final Map<String, String> hiveconfs = new HashMap<>();
    private @Nullable String name;
    private @Nullable Duration timeLimit;

    private Builder() {}

    public Builder text(String hql) {
      sources.add(() -> ScriptText.of(hql));
      return this;
    }

    /** A UTF-8 file on this machine. */
    public Builder file(Path file) {
      sources.add(() -> ScriptText.ofFile(file));
      return this;
    }

    /** A UTF-8 resource on the classpath, as in {@code hql/report.hql}. */
    public Builder resource(String path) {
      sources.add(() -> ScriptText.ofResource(path));
      return this;
    }

    /** What errors call the script; by default the name of its file. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** A variable, while the script runs. Its text is pasted into the HQL, as Hive does. */
    public Builder hivevar(String name, Object value) {
      hivevars.put(name, requireNonNull(value, name).toString());
      return this;
    }

    public Builder hivevars(Map<String, ?> values) {
      values.forEach(this::hivevar);
      return this;
    }

    /** A setting, while the script runs. The script reads it as {@code ${hiveconf:name}}. */
    public Builder hiveconf(String name, Object value) {
      hiveconfs.put(name, requireNonNull(value, name).toString());
      return this;
    }

    /** How long the script may run, once it has begun. Then its job is killed, and it fails. */
    public Builder timeLimit(Duration limit) {
      timeLimit = limit;
      return this;
    }

    /**
     * Reads the text.
     *
     * @throws HowdahException if the file or resource is missing, or is not UTF-8
     */
    public HiveScript build() {
      Problems problems = new Problems("The script");
      problems.addIf(sources.size() != 1, "it needs exactly one of text, file and resource.");
      problems.addIf(
          timeLimit != null && timeLimit.compareTo(Duration.ZERO) <= 0,
          "its time limit must be more than zero.");
      problems.throwIfAny();
      return new HiveScript(this, sources.get(0).get());
    }
  }
}
