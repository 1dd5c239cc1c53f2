package io.howdah.internal.config;

import io.howdah.HowdahException;
import io.howdah.internal.Problems;
import io.howdah.internal.Spelling;
import io.howdah.internal.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads the layers of {@code ClusterConfig.load()}, each over the one before. */
public final class ConfigLayers {
  private static final String CONFIG = "howdah.config";
  private static final String PROFILE = "howdah.profile";
  private static final int MAX_BYTES = 1 << 20;
  private static final Map<String, String> KEYS_BY_VARIABLE = keysByVariable();

  private final Surroundings surroundings;
  private final Problems problems;
  private final Map<String, Setting> settings = new HashMap<>();

  public ConfigLayers(Surroundings surroundings, Problems problems) {
    this.surroundings = surroundings;
    this.problems = problems;
  }

  public Map<String, Setting> read(@Nullable String profile) {
    Optional<Path> named = locator(CONFIG).map(Path::of).map(Path::toAbsolutePath);
    if (named.isEmpty()) {
      surroundings.resource("howdah.properties").ifPresent(this::readFile);
    } else if (Files.isRegularFile(named.get())) {
      readFile(named.get().toUri());
    } else {
      problems.add(CONFIG + " names " + named.get() + ", which is not a file.");
    }
    readEnvironment();
    Optional.ofNullable(profile)
        .or(() -> locator(PROFILE))
        .ifPresent(name -> readProfile(name, named));
    surroundings
        .systemProperties()
        .forEach(
            (key, value) -> {
              if (key.startsWith(Keys.PREFIX) && !key.equals(CONFIG) && !key.equals(PROFILE)) {
                settings.put(key, new Setting(value, "system property"));
              }
            });
    return settings;
  }

  private Optional<String> locator(String key) {
    return Optional.ofNullable(surroundings.systemProperties().get(key))
        .filter(value -> !value.isBlank())
        .or(() -> surroundings.variable(variableFor(key)));
  }

  private void readProfile(String profile, Optional<Path> mainFile) {
    String name = "howdah-" + profile + ".properties";
    mainFile
        .map(file -> file.resolveSibling(name))
        .filter(Files::isRegularFile)
        .map(Path::toUri)
        .or(() -> surroundings.resource(name))
        .ifPresentOrElse(
            this::readFile,
            () ->
                problems.add(
                    "There is no profile \""
                        + profile
                        + "\". Put "
                        + name
                        + " on the classpath"
                        + mainFile.map(file -> " or in " + file.getParent()).orElse("")
                        + "."));
  }

  private void readEnvironment() {
    KEYS_BY_VARIABLE.forEach(
        (variable, key) ->
            surroundings
                .variable(variable)
                .ifPresent(
                    value -> settings.put(key, new Setting(value, "environment " + variable))));
    // Others may use the prefix too (Kubernetes does, for a service of that name), so only a near
    // miss is an error.
    for (String variable : surroundings.environment().keySet()) {
      if (variable.startsWith("HOWDAH_") && !KEYS_BY_VARIABLE.containsKey(variable)) {
        Spelling.nearest(variable, KEYS_BY_VARIABLE.keySet(), 2)
            .ifPresent(
                meant ->
                    problems.add(
                        "The variable " + variable + " is unknown. Did you mean " + meant + "?"));
      }
    }
  }

  private static Map<String, String> keysByVariable() {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("HADOOP_USER_NAME", Keys.USER.name());
    Keys.all().keySet().forEach(key -> keys.put(variableFor(key), key));
    return keys;
  }

  private static String variableFor(String key) {
    return key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }

  private void readFile(URI file) {
    String source = "file".equals(file.getScheme()) ? Path.of(file).toString() : file.toString();
    Properties properties = new Properties();
    try (InputStream in = file.toURL().openStream()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        problems.add(source + " is larger than 1 MiB, the limit for a config file.");
        return;
      }
      properties.load(new StringReader(Utf8.decode(bytes, source)));
    } catch (HowdahException e) {
      problems.add(String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException e) {
      problems.add(
          source + " has a \\u that starts no Unicode escape. Write paths with / or \\\\.");
    } catch (IOException e) {
      problems.add(source + " cannot be read: " + e);
    }
    properties.forEach(
        (key, value) ->
            settings.put(key.toString(), new Setting(value.toString().strip(), source)));
  }
}
