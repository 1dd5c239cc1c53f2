package io.howdah.internal.config;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of Howdah's own keys. The config has checked each value against its format. */
public record Key(String name, Format format, @Nullable String fallback) {
  /** The value that was given, or else the default. */
  public Optional<String> find(ClusterConfig config) {
    return config.get(name).or(() -> Optional.ofNullable(fallback));
  }

  /** Whether a value or a supplier was given. The supplier is not called. */
  public boolean isSet(ClusterConfig config) {
    return config.keys().contains(name);
  }

  public String require(ClusterConfig config) {
    return find(config)
        .orElseThrow(() -> new InvalidInputException("The config", List.of(missing())));
  }

  /** The problem to report when this key is needed and has no value. */
  public String missing() {
    return name
        + " is not set. It must be "
        + format.expected()
        + ". Set it in howdah.properties or on ClusterConfig.builder().";
  }

  public boolean isOn(ClusterConfig config) {
    return Boolean.parseBoolean(require(config));
  }

  public long count(ClusterConfig config) {
    return Long.parseLong(require(config));
  }

  /** The items of a value with commas; none if the key is not set. */
  public List<String> list(ClusterConfig config) {
    return find(config).stream()
        .flatMap(value -> Stream.of(value.split(",")))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public Duration duration(ClusterConfig config) {
    String value = require(config);
    ChronoUnit unit =
        switch (value.replaceAll("[\\d ]", "")) {
          case "ms" -> ChronoUnit.MILLIS;
          case "s" -> ChronoUnit.SECONDS;
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return Duration.of(Long.parseLong(value.replaceAll("\\D", "")), unit);
  }
}
