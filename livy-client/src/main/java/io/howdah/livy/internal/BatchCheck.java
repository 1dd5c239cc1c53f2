package io.howdah.livy.internal;

import io.howdah.internal.Problems;
import io.howdah.internal.Secrets;
import io.howdah.internal.config.Format;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the mistakes in a batch. */
public final class BatchCheck {
  private static final Pattern SIZE = Pattern.compile("(?i)[1-9]\\d{0,8}[kmgt]b?");
  private static final Pattern CONF_SIZE = Pattern.compile("(?i)\\s*\\d+[kmgtp]?b?\\s*");
  private static final Pattern CLASS =
      Pattern.compile("(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+\\.?)+(?<!\\.)");

  /** Spark splits its lists at commas, and takes the rest for a pattern, an alias or a scheme. */
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[,*?\\[\\]{}\\\\#:%\\p{Cc}]");

  private final BatchSpec spec;
  private final Problems problems;

  private BatchCheck(BatchSpec spec) {
    this.spec = spec;
    this.problems = problemsOf(spec);
  }

  static Problems problemsOf(BatchSpec spec) {
    return new Problems(spec.name().isBlank() ? "The batch" : "Batch \"" + spec.name() + "\"");
  }

  public static void check(BatchSpec spec) {
    BatchCheck check = new BatchCheck(spec);
    check.application();
    spec.fields().forEach(check::field);
    Stream.of(FileField.values()).forEach(check::files);
    spec.conf().forEach(check::setting);
    check.problems.addIf(
        Stream.concat(spec.args().stream(), spec.conf().values().stream())
            .anyMatch(text -> text.contains("\0")),
        "an argument or a setting holds a NUL character, which no command line can carry. Encode it.");
    check.problems.addIf(
        spec.idempotencyKey().filter(String::isBlank).isPresent(),
        "the idempotency key is empty. Give one that stands for this run, such as etl-2027-01-02.");
    check.problems.throwIfAny();
  }

  public static void user(String name, Problems problems) {
    problems.addIf(
        !Format.USER.accepts(name),
        "proxyUser is \"" + name + "\", but must be " + Format.USER.expected() + ".");
  }

  private void application() {
    boolean hasFile = !spec.files(FileField.FILE).isEmpty();
    if (spec.mainClass().isEmpty()) {
      problems.addIf(
          !hasFile,
          "it has no file. Call file(...) with a jar or a Python file, or mainClass(...).");
      problems.addIf(
          spec.packaging().isPresent(),
          "packaging(...) only changes what mainClass(...) ships. Use jars(...) with a file.");
      return;
    }
    problems.addIf(
        hasFile || spec.text(Field.CLASS_NAME).isPresent(),
        "mainClass(...) stands in for file(...) and className(...). Give one or the other.");
    Class<?> main = spec.mainClass().get();
    problems.addIf(
        !isRunnable(main),
        main.getName() + " must be a public class with a public static void main(String[]).");
  }

  private static boolean isRunnable(Class<?> main) {
    try {
      return Modifier.isPublic(main.getModifiers())
          && Modifier.isStatic(main.getMethod("main", String[].class).getModifiers());
    } catch (NoSuchMethodException e) {
      return false;
    } catch (LinkageError sparkIsNotHere) {
      // Spark is often a "provided" dependency, which an IDE leaves off the classpath.
      return true;
    }
  }

  private void field(Field field, Object value) {
    String text = value.toString();
    String is = field.json() + " is \"" + text + "\", but must be ";
    if (value instanceof Integer count) {
      // Zero is how a batch with dynamic allocation starts empty.
      int least = field == Field.NUM_EXECUTORS ? 0 : 1;
      problems.addIf(
          count < least, field.json() + " is " + count + ", but must be at least " + least + ".");
    } else if (field.isMemory()) {
      problems.addIf(
          !SIZE.matcher(text).matches(), is + "a whole number with a unit, like 4g or 512m.");
    } else if (field == Field.PROXY_USER) {
      user(text, problems);
    } else if (field == Field.CLASS_NAME) {
      problems.addIf(
          !CLASS.matcher(text).matches(), is + "a class's full name, like com.example.Etl.");
    } else {
      problems.addIf(!text.matches("\\P{Cc}+"), is + "one line of text.");
    }
    String other = spec.conf().get(field.sparkKey());
    problems.addIf(
        other != null && !other.strip().equalsIgnoreCase(text),
        field.json()
            + " is "
            + text
            + ", and conf sets "
            + field.sparkKey()
            + " to "
            + other
            + ". Keep one.");
  }

  private void files(FileField field) {
    Set<String> names = new HashSet<>();
    for (Resource resource : new LinkedHashSet<>(spec.files(field))) {
      if (resource instanceof Resource.Local local) {
        problems.addIf(
            !Files.isRegularFile(local.file()) || !Files.isReadable(local.file()),
            field.json + " names " + local.file() + ", which is not a file that can be read.");
        problems.addIf(
            field.keepsNames() && NOT_IN_A_NAME.matcher(local.name()).find(),
            field.json
                + " names "
                + local.file()
                + ", but Spark cannot ship a name with any of , * ? [ ] { } \\ # : %. Rename the file.");
      } else if (resource instanceof Resource.Remote remote) {
        remote(field, remote);
      }
      problems.addIf(
          field.keepsNames() && !names.add(resource.name()) && !resource.name().contains("*"),
          field.json
              + " has two files named "
              + resource.name()
              + ", and the job would see only one. Rename the other.");
    }
  }

  private void remote(FileField field, Resource.Remote remote) {
    String names = field.json + " names \"" + Secrets.mask(remote.text()) + "\", ";
    if (!remote.isAbsolute()) {
      problems.add(
          names
              + "which is no URI and no absolute path on the cluster. For a file on this machine, pass a java.nio.file.Path.");
      return;
    }
    problems.addIf(
        remote.text().contains(","),
        names + "but Spark splits at commas. Pass each file by itself, or rename it.");
    try {
      var unused = new URI(remote.uri());
    } catch (URISyntaxException e) {
      problems.add(names + "which is not a URI: " + e.getReason() + ".");
    }
  }

  private void setting(String key, String value) {
    problems.addIf(
        !key.matches("[^=\\p{Z}\\p{C}]+"),
        "the conf key \"" + Secrets.mask(key) + "\" is empty, or holds a space or a =.");
    problems.addIf(
        key.equals(BatchRequest.MASTER),
        "conf sets spark.master, which Livy overwrites or refuses. The server's livy.spark.master, in livy.conf, decides where batches run.");
    problems.addIf(
        Stream.of(Field.values())
                .anyMatch(field -> field.isMemory() && field.sparkKey().equals(key))
            && !CONF_SIZE.matcher(value).matches(),
        key + " is \"" + value + "\", but must be a whole number with a unit, like 4g or 512m.");
  }
}
