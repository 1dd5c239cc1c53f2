package io.howdah.livy;

import static java.util.Objects.requireNonNull;

import io.howdah.InvalidInputException;
import io.howdah.Packaging;
import io.howdah.livy.internal.BatchCheck;
import io.howdah.livy.internal.BatchSpec;
import io.howdah.livy.internal.Field;
import io.howdah.livy.internal.FileField;
import io.howdah.livy.internal.Resource;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A Spark batch to submit. Immutable.
 *
 * <p>The builder's methods are the fields of Livy's {@code POST /batches}. A {@code String} names a
 * file that the server can read, and a {@link Path} one of yours, which is staged.
 */
public final class LivyBatch {
  private final BatchSpec spec;

  private LivyBatch(BatchSpec spec) {
    this.spec = spec;
  }

  public static Builder builder() {
    return new Builder(new BatchSpec());
  }

  public Builder toBuilder() {
    return new Builder(spec.copy());
  }

  /** The name that was given, or else that of the class or the file. */
  public String name() {
    return spec.name();
  }

  public List<String> args() {
    return List.copyOf(spec.args());
  }

  /** The batch's own Spark settings, without the defaults of the shared config. */
  public Map<String, String> conf() {
    return Collections.unmodifiableMap(spec.conf());
  }

  BatchSpec spec() {
    return spec;
  }

  /** Leaves out the arguments and settings, which may hold secrets. */
  @Override
  public String toString() {
    return "LivyBatch[" + name() + "]";
  }

  /** Builds a {@link LivyBatch}. A method that takes several values adds them. Not thread-safe. */
  public static final class Builder {
    private final BatchSpec spec;

    private Builder(BatchSpec spec) {
      this.spec = spec;
    }

    /** Need not be unique: Livy and Spark show it with a mark at its end. */
    public Builder name(String name) {
      return text(Field.NAME, name);
    }

    /**
     * The application's jar or Python file, as a URI or an absolute path on the default file
     * system.
     */
    public Builder file(String uri) {
      spec.files(FileField.FILE).clear();
      return remote(FileField.FILE, uri);
    }

    public Builder file(Path local) {
      spec.files(FileField.FILE).clear();
      return local(FileField.FILE, local);
    }

    public Builder className(String className) {
      return text(Field.CLASS_NAME, className);
    }

    /**
     * Runs this class with no jar built: your project's classes, and the libraries that Spark does
     * not provide, are packaged and staged. Stands in for {@code file} and {@code className}.
     */
    public Builder mainClass(Class<?> mainClass) {
      spec.mainClass(requireNonNull(mainClass, "mainClass"));
      return this;
    }

    /** Changes what {@link #mainClass} ships. */
    public Builder packaging(Packaging packaging) {
      spec.packaging(requireNonNull(packaging, "packaging"));
      return this;
    }

    public Builder args(String... args) {
      return args(List.of(args));
    }

    public Builder args(List<String> args) {
      spec.args().addAll(List.copyOf(args));
      return this;
    }

    public Builder jars(String... uris) {
      return remote(FileField.JARS, uris);
    }

    public Builder jars(Path... local) {
      return local(FileField.JARS, local);
    }

    public Builder pyFiles(String... uris) {
      return remote(FileField.PY_FILES, uris);
    }

    public Builder pyFiles(Path... local) {
      return local(FileField.PY_FILES, local);
    }

    public Builder files(String... uris) {
      return remote(FileField.FILES, uris);
    }

    public Builder files(Path... local) {
      return local(FileField.FILES, local);
    }

    /** Livy passes archives on only to YARN. */
    public Builder archives(String... uris) {
      return remote(FileField.ARCHIVES, uris);
    }

    public Builder archives(Path... local) {
      return local(FileField.ARCHIVES, local);
    }

    /** As in {@code 4g} or {@code 512m}. */
    public Builder driverMemory(String size) {
      return text(Field.DRIVER_MEMORY, size);
    }

    public Builder driverCores(int cores) {
      return count(Field.DRIVER_CORES, cores);
    }

    /** As in {@code 4g} or {@code 512m}. */
    public Builder executorMemory(String size) {
      return text(Field.EXECUTOR_MEMORY, size);
    }

    public Builder executorCores(int cores) {
      return count(Field.EXECUTOR_CORES, cores);
    }

    public Builder numExecutors(int executors) {
      return count(Field.NUM_EXECUTORS, executors);
    }

    public Builder queue(String queue) {
      return text(Field.QUEUE, queue);
    }

    /**
     * Who the batch runs as. If Livy does not honour it, the batch is killed and the submit throws.
     */
    public Builder proxyUser(String user) {
      return text(Field.PROXY_USER, user);
    }

    /** A Spark setting, which wins over the {@code spark.*} keys of the shared config. */
    public Builder conf(String key, String value) {
      spec.conf().put(key.strip(), requireNonNull(value, key));
      return this;
    }

    public Builder conf(Map<String, String> settings) {
      settings.forEach(this::conf);
      return this;
    }

    /**
     * Makes a later submit with this key by the same user, from any process, return the first run,
     * for as long as Livy or YARN remembers it.
     */
    public Builder idempotencyKey(String key) {
      spec.idempotencyKey(requireNonNull(key, "key"));
      return this;
    }

    /**
     * Checks and builds the batch.
     *
     * @throws InvalidInputException with every mistake
     */
    public LivyBatch build() {
      BatchCheck.check(spec);
      return new LivyBatch(spec.copy());
    }

    private Builder text(Field field, String value) {
      spec.fields().put(field, requireNonNull(value, field.json()).strip());
      return this;
    }

    private Builder count(Field field, int value) {
      spec.fields().put(field, value);
      return this;
    }

    private Builder remote(FileField field, String... uris) {
      Stream.of(uris).map(uri -> new Resource.Remote(uri.strip())).forEach(spec.files(field)::add);
      return this;
    }

    private Builder local(FileField field, Path... files) {
      Stream.of(files)
          .map(file -> new Resource.Local(file.toAbsolutePath()))
          .forEach(spec.files(field)::add);
      return this;
    }
  }
}
