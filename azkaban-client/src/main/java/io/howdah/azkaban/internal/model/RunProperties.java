package io.howdah.azkaban.internal.model;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;

/** The properties that Azkaban itself gives a run. */
public final class RunProperties {
  public static final String WORKING_DIR = "working.dir";

  private static final Map<String, String> START =
      Map.of(
          "timestamp", "uuuu-MM-dd'T'HH:mm:ss.SSSXXX",
          "year", "uuuu",
          "month", "MM",
          "day", "dd",
          "hour", "HH",
          "minute", "mm",
          "second", "ss",
          "milliseconds", "SSS",
          "timezone", "VV");
  private static final String START_PREFIX = "azkaban.flow.start.";

  private RunProperties() {}

  public static boolean isSetByAzkaban(String key) {
    return key.startsWith(START_PREFIX)
        ? START.containsKey(key.substring(START_PREFIX.length()))
        : key.startsWith("azkaban.")
            || List.of(WORKING_DIR, JobTypes.PROXY_USER, JobTypes.TYPE).contains(key);
  }

  public static Map<String, String> ofFlow(
      String project, String flow, int execution, String user, ZonedDateTime start) {
    Map<String, String> properties = new HashMap<>();
    BiConsumer<String, Object> set =
        (key, value) -> properties.put("azkaban.flow." + key, value.toString());
    set.accept("flowid", flow);
    set.accept("execid", execution);
    set.accept("uuid", UUID.randomUUID());
    set.accept("submituser", user);
    set.accept("executionsource", "adhoc");
    set.accept("projectname", project);
    set.accept("projectid", 1);
    set.accept("projectversion", 1);
    set.accept("projectlastchangedby", user);
    set.accept("projectlastchangeddate", start.toInstant().toEpochMilli());
    START.forEach(
        (key, pattern) ->
            properties.put(
                START_PREFIX + key,
                DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(start)));
    return properties;
  }
}
