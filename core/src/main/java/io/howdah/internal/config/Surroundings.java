package io.howdah.internal.config;

import io.howdah.internal.pack.Classpath;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** All that {@code ClusterConfig.load()} may look at. */
public record Surroundings(
    Map<String, String> environment, Map<String, String> systemProperties, ClassLoader classpath) {
  public static Surroundings ofThisJvm() {
    Properties system = System.getProperties();
    Map<String, String> properties = new HashMap<>();
    system
        .stringPropertyNames()
        .forEach(name -> properties.put(name, system.getProperty(name, "")));
    return new Surroundings(System.getenv(), properties, Classpath.callersLoader());
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  Optional<URI> resource(String name) {
    // A class loader may leave spaces in its URLs.
    return Optional.ofNullable(classpath.getResource(name))
        .map(url -> URI.create(url.toString().replace(" ", "%20")));
  }
}
