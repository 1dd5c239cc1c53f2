package io.howdah;

import static java.util.Objects.requireNonNull;

import io.howdah.internal.Problems;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.ConfigCheck;
import io.howdah.internal.config.ConfigLayers;
import io.howdah.internal.config.Keys;
import io.howdah.internal.config.Setting;
import io.howdah.internal.config.SiteFiles;
import io.howdah.internal.config.Surroundings;
import io.howdah.internal.config.WebKeys;
import io.howdah.internal.security.KerberosLogin;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the cluster is and who you are. Immutable and thread-safe.
 *
 * <p>Only {@link #load()} looks at its surroundings; {@link #builder()} and {@link #local(Path)}
 * inherit nothing. Keys that start with {@code howdah.} are Howdah's, and are checked. Any other is
 * native: {@code spark.*} goes to Spark, {@code kafka.*} to Kafka's clients, and the rest to Hadoop
 * and Hive.
 */
public final class ClusterConfig {
  private final SortedMap<String, Setting> settings;
  private final Map<String, Supplier<String>> suppliers;
  private final List<URI> siteFiles;

  private ClusterConfig(
      Map<String, Setting> settings, Map<String, Supplier<String>> suppliers, List<URI> siteFiles) {
    this.settings = new TreeMap<>(settings);
    this.suppliers = new TreeMap<>(suppliers);
    this.siteFiles = List.copyOf(siteFiles);
  }

  /**
   * Reads these, of which a later one wins: the cluster's site files, {@code howdah.properties},
   * the environment, the file of the profile that {@code howdah.profile} names, and the {@code
   * howdah.*} system properties.
   */
  public static ClusterConfig load() {
    return load(Surroundings.ofThisJvm(), null);
  }

  /** Like {@link #load()}, with {@code howdah-<profile>.properties}, which must exist. */
  public static ClusterConfig load(String profile) {
    return load(Surroundings.ofThisJvm(), requireNonNull(profile, "profile"));
  }

  static ClusterConfig load(Surroundings surroundings, @Nullable String profile) {
    Problems problems = new Problems("The config");
    Map<String, Setting> settings = new ConfigLayers(surroundings, problems).read(profile);
    return new Builder(settings, SiteFiles.around(surroundings, problems)).build(problems);
  }

  /** Asks for engines in this JVM, with their data under the given directory. */
  public static ClusterConfig local(Path directory) {
    return builder().set(Keys.LOCAL.name(), directory.toAbsolutePath().toString()).build();
  }

  public static Builder builder() {
    return new Builder(Map.of(), List.of());
  }

  public Builder toBuilder() {
    Builder builder = new Builder(settings, siteFiles);
    builder.suppliers.putAll(suppliers);
    return builder;
  }

  /** Who you log in as; by default the Kerberos principal's first part, or the user of this JVM. */
  public String user() {
    return Keys.USER
        .find(this)
        .or(() -> Keys.KERBEROS_PRINCIPAL.find(this).map(KerberosLogin::firstPart))
        .orElseGet(() -> System.getProperty("user.name"));
  }

  /** The directory of a {@linkplain #local(Path) local} config. */
  public Optional<Path> localDirectory() {
    return Keys.LOCAL.find(this).map(Path::of);
  }

  /**
   * The value that a key was given, or its supplier's now. Site files and defaults are not
   * consulted.
   */
  public Optional<String> get(String key) {
    Supplier<String> supplier = suppliers.get(key);
    return supplier == null
        ? Optional.ofNullable(settings.get(key)).map(Setting::value)
        : Optional.of(requireNonNull(supplier.get(), "the supplier gave null").strip());
  }

  /** Every key that was given a value or a supplier, sorted. */
  public Set<String> keys() {
    if (suppliers.isEmpty()) {
      return Collections.unmodifiableSet(settings.keySet());
    }
    Set<String> keys = new TreeSet<>(settings.keySet());
    keys.addAll(suppliers.keySet());
    return Collections.unmodifiableSet(keys);
  }

  /** Every key that was given a fixed value, sorted, with secrets in the clear. */
  public Map<String, String> asMap() {
    Map<String, String> values = new LinkedHashMap<>();
    settings.forEach((key, setting) -> values.put(key, setting.value()));
    return Collections.unmodifiableMap(values);
  }

  /** The cluster's {@code *-site.xml} files, of which a later one wins. */
  public List<URI> siteFiles() {
    List<URI> files = new ArrayList<>(siteFiles);
    Keys.SITE.find(this).ifPresent(folder -> files.addAll(SiteFiles.in(Path.of(folder))));
    return Collections.unmodifiableList(files);
  }

  /** A line for each value and site file, with its source. Secrets are masked. */
  public String describe() {
    StringJoiner lines = new StringJoiner("\n");
    siteFiles().forEach(file -> lines.add("site file " + file));
    settings.forEach(
        (key, setting) ->
            lines.add(
                key + " = " + Secrets.mask(key, setting.value()) + "  (" + setting.source() + ")"));
    suppliers.keySet().forEach(key -> lines.add(key + " = " + Secrets.MASK + "  (a supplier)"));
    return lines.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClusterConfig that
        && asMap().equals(that.asMap())
        && suppliers.equals(that.suppliers)
        && siteFiles.equals(that.siteFiles);
  }

  @Override
  public int hashCode() {
    return Objects.hash(asMap(), suppliers, siteFiles);
  }

  @Override
  public String toString() {
    return "ClusterConfig[" + describe().replace("\n", "; ") + "]";
  }

  /** Builds a {@link ClusterConfig}. Not thread-safe. */
  public static final class Builder {
    private final Map<String, Setting> settings;
    private final Map<String, Supplier<String>> suppliers = new TreeMap<>();
    private final List<URI> siteFiles;

    private Builder(Map<String, Setting> settings, List<URI> siteFiles) {
      this.settings = new TreeMap<>(settings);
      this.siteFiles = siteFiles;
    }

    public Builder user(String name) {
      return set(Keys.USER.name(), name);
    }

    /** Logs in to every service with Kerberos, as in {@code etl@EXAMPLE.COM}, from a keytab. */
    public Builder kerberos(String principal, Path keytab) {
      return unset(Keys.KERBEROS_CACHE.name())
          .set(Keys.KERBEROS_PRINCIPAL.name(), principal)
          .set(Keys.KERBEROS_KEYTAB.name(), keytab.toAbsolutePath().toString());
    }

    /**
     * Logs in to every service with the ticket that {@code kinit} has left in the default cache.
     */
    public Builder kerberos() {
      return unset(Keys.KERBEROS_PRINCIPAL.name())
          .unset(Keys.KERBEROS_KEYTAB.name())
          .set(Keys.KERBEROS_CACHE.name(), "default");
    }

    /** The NameNode or name service, as in {@code hdfs://master:9000}. */
    public Builder hdfs(String uri) {
      return set(Keys.HDFS.name(), uri);
    }

    /** The ResourceManager's host, with the port of its client RPC if that is not 8032. */
    public Builder yarn(String address) {
      return set(Keys.YARN.name(), address);
    }

    /** As in {@code http://master:8998}. */
    public Builder livy(String url) {
      return set(Keys.LIVY.name(), url);
    }

    /** As in {@code thrift://master:9083}. */
    public Builder metastore(String uris) {
      return set(Keys.METASTORE.name(), uris);
    }

    /** The bootstrap servers, as in {@code master:9092}. */
    public Builder kafka(String servers) {
      return set(Keys.KAFKA.name(), servers);
    }

    /** As in {@code https://master:8443}. */
    public Builder azkaban(String url) {
      return set(Keys.AZKABAN.name(), url);
    }

    /** Sets a key of Howdah's or a native one. An empty value unsets a key of Howdah's. */
    public Builder set(String key, String value) {
      settings.put(key.strip(), new Setting(requireNonNull(value, key), "code"));
      suppliers.remove(key.strip());
      return this;
    }

    /**
     * Takes an HTTP token or password that rotates, such as {@code howdah.livy.token}, from a
     * supplier. It is called for each request, from any thread, so it should cache. It stays in
     * this JVM.
     */
    public Builder secret(String key, Supplier<String> supplier) {
      unset(key.strip());
      suppliers.put(key.strip(), requireNonNull(supplier, key));
      return this;
    }

    /** Sets each entry, with the text of its value. */
    public Builder setAll(Map<String, ?> values) {
      values.forEach((key, value) -> set(key, requireNonNull(value, key).toString()));
      return this;
    }

    public Builder unset(String key) {
      settings.remove(key);
      suppliers.remove(key);
      return this;
    }

    /**
     * Checks the keys and builds the config.
     *
     * @throws InvalidInputException with every misspelt key and bad value
     */
    public ClusterConfig build() {
      return build(new Problems("The config"));
    }

    private ClusterConfig build(Problems problems) {
      Map<String, Setting> checked = ConfigCheck.clean(settings, problems);
      ClusterConfig config = new ClusterConfig(checked, suppliers, siteFiles);
      WebKeys.check(config, suppliers.keySet(), problems);
      problems.throwIfAny();
      return config;
    }
  }
}
