package io.howdah.azkaban.internal.check;

import io.howdah.azkaban.internal.model.Expressions;
import io.howdah.azkaban.internal.model.HivePaths;
import io.howdah.azkaban.internal.model.HiveQueries;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.RunProperties;
import io.howdah.azkaban.internal.model.Variables;
import io.howdah.internal.Spelling;
import java.lang.reflect.Modifier;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks each job by itself. */
final class JobCheck {
  private static final Pattern MEMORY = Pattern.compile("(?i)(\\d{1,12})([kmg]?)");
  private static final Pattern COUNT = Pattern.compile("\\s*\\d{1,9}\\s*");
  private static final Pattern MILLIS = Pattern.compile("\\d{1,18}");
  private static final Pattern HIVE_LINE = Pattern.compile("hive\\.query\\.\\d+");

  private final ResourceCheck resources;
  private final Findings findings;

  /**
   * For each layer that jobs share, the names that it refers to and that have not been reported.
   */
  private final IdentityHashMap<Map<String, String>, Set<String>> open = new IdentityHashMap<>();

  JobCheck(ResourceCheck resources, Findings findings) {
    this.resources = resources;
    this.findings = findings;
  }

  void check(JobSpec spec, Map<String, String> inherited, Set<String> perhaps) {
    JobView job = new JobView(spec, inherited, perhaps, findings);
    switch (spec.type()) {
      case JobTypes.COMMAND -> CommandCheck.check(job, resources);
      case JobTypes.HIVE -> hive(job);
      case JobTypes.JAVA, JobTypes.HADOOP_JAVA, JobTypes.JAVA_PROCESS -> jvm(job);
      case JobTypes.NOOP, JobTypes.FLOW -> {}
      case "" -> job.error(JobTypes.TYPE, "has no type. Give it one, such as command.");
      default -> plugIn(job);
    }
    number(job, JobTypes.RETRIES, COUNT);
    number(job, JobTypes.BACKOFF, MILLIS);
    memory(job, "Xms", 1);
    memory(job, "Xmx", 2);
    if (!spec.type().equals(JobTypes.FLOW)) {
      spec.properties().forEach((key, value) -> variables(job, key, value));
      sharedVariables(job, inherited);
      sharedVariables(job, spec.home().shared());
    }
  }

  private static void plugIn(JobView job) {
    String type = job.job().type();
    job.warn(
        JobTypes.TYPE,
        "has the type \"%s\", which the server needs a plug-in for.%s"
            .formatted(
                type,
                Spelling.nearest(type, JobTypes.KNOWN, 2)
                    .map(near -> " Did you mean \"" + near + "\"?")
                    .orElse("")));
  }

  private void hive(JobView job) {
    for (String key : job.job().properties().keySet()) {
      if (HIVE_LINE.matcher(key).matches() && !HiveQueries.NUMBERED.contains(key)) {
        job.error(key, "has " + key + ", which Azkaban skips. Number the lines from 00 to 99.");
      }
    }
    long queries =
        Stream.of(HiveQueries.QUERY, HiveQueries.FILE, HiveQueries.URL).filter(job::mayHave).count()
            + (HiveQueries.NUMBERED.stream().anyMatch(job::mayHave) ? 1 : 0);
    if (queries > 1) {
      job.warn(
          JobTypes.TYPE, "gives its query in more than one way, which Azkaban fails on. Keep one.");
    } else if (queries == 1 && !job.mayHave(HiveQueries.SCRIPT)) {
      job.require(HiveQueries.ACTION);
    } else if (queries == 0
        && Objects.requireNonNullElse(job.get(HiveQueries.ACTION), HiveQueries.EXECUTE)
            .equals(HiveQueries.EXECUTE)) {
      job.require(HiveQueries.SCRIPT);
    }
    for (String key : List.of(HiveQueries.SCRIPT, HiveQueries.FILE)) {
      Optional.ofNullable(job.get(key)).ifPresent(path -> resources.file(job, key, path));
    }
    job.job()
        .properties()
        .forEach(
            (key, value) ->
                HivePaths.inputs(value).forEach(path -> resources.file(job, key, path)));
  }

  private void jvm(JobView job) {
    String key = JobTypes.classKey(job.job().type());
    String className = job.require(key);
    Class<?> given = job.job().jobClass();
    if (given != null) {
      entryPoint(job, key, given);
    } else if (className != null) {
      resources.className(job, key, className);
    }
    Optional.ofNullable(job.get(JobTypes.CLASSPATH))
        .ifPresent(path -> resources.classpath(job, path));
  }

  private static void entryPoint(JobView job, String key, Class<?> given) {
    boolean isMain = key.equals(JobTypes.MAIN_CLASS);
    String method = isMain ? "main" : Objects.requireNonNullElse(job.get("method.run"), "run");
    if (Stream.of(given.getMethods())
        .noneMatch(
            each ->
                each.getName().equals(method) && each.getParameterCount() == (isMain ? 1 : 0))) {
      job.warn(
          key,
          "runs %s, which has no public method %s for Azkaban to call. Add it."
              .formatted(given.getName(), method));
    } else if (!isMain && !Modifier.isPublic(given.getModifiers())) {
      job.warn(
          key, "runs " + given.getName() + ", which Azkaban cannot construct. Make it public.");
    }
  }

  /** Azkaban parses these before it resolves any ${name}. */
  private static void number(JobView job, String key, Pattern form) {
    String value = job.get(key);
    if (value != null && !form.matcher(value).matches()) {
      job.warn(
          key,
          "has %s=\"%s\", which Azkaban fails on when it retries. Write only digits."
              .formatted(key, value));
    }
  }

  private static void memory(JobView job, String key, int defaultLimitInGb) {
    String value = job.get(key);
    if (value == null || value.matches("\\$\\{[\\w.]+}")) {
      return;
    }
    Matcher size = MEMORY.matcher(value);
    if (size.matches()) {
      int shift =
          size.group(2).isEmpty()
              ? 0
              : 10 * (1 + "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
      if (Long.parseLong(size.group(1)) > ((long) defaultLimitInGb << 30) >> shift) {
        job.warn(
            key,
            "has %s=%s. The server refuses more than %sG unless its job.max.%s was raised."
                .formatted(key, value, defaultLimitInGb, key));
      }
    } else {
      job.error(
          key,
          "has %s=\"%s\", which Azkaban cannot read. Write it as in 512M.".formatted(key, value));
    }
  }

  private static void variables(JobView job, String key, String value) {
    if (value.indexOf('$') < 0) {
      return;
    }
    for (String name : Variables.references(value)) {
      if (name.equals(key)) {
        job.warn(key, "defines " + key + " by itself, which Azkaban fails on. Use another name.");
      } else if (isUndefined(job, name)) {
        job.warn(key, undefined(name));
      }
    }
    if (Expressions.looksLikeShell(value)) {
      job.warn(
          key,
          "has $(...) in "
              + key
              + ", which Azkaban reads as JEXL and not as a shell would. Move it to a script.");
    }
  }

  private void sharedVariables(JobView job, Map<String, String> layer) {
    Set<String> names =
        open.computeIfAbsent(
            layer,
            each ->
                each.values().stream()
                    .flatMap(value -> Variables.references(value).stream())
                    .collect(Collectors.toCollection(TreeSet::new)));
    for (Iterator<String> each = names.iterator(); each.hasNext(); ) {
      String name = each.next();
      if (isUndefined(job, name)) {
        job.warn(name, "shares a property that " + undefined(name));
        each.remove();
      }
    }
  }

  private static boolean isUndefined(JobView job, String name) {
    return !job.mayHave(name) && !RunProperties.isSetByAzkaban(name);
  }

  private static String undefined(String name) {
    return "uses ${"
        + name
        + "}, which the project does not define. The job fails unless a parameter, a parent's"
        + " output or the server supplies it.";
  }
}
