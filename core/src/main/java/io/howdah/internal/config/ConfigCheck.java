package io.howdah.internal.config;

import io.howdah.internal.Problems;
import io.howdah.internal.Secrets;
import io.howdah.internal.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the misspelt keys and bad values of a config. */
public final class ConfigCheck {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{C}]");

  /** A native key this close to one of ours is taken for a slip. */
  private static final int NATIVE_EDITS = 2;

  private ConfigCheck() {}

  /** The settings with Howdah's own values stripped, and without the empty ones. */
  public static Map<String, Setting> clean(Map<String, Setting> settings, Problems problems) {
    Map<String, Setting> clean = new TreeMap<>(settings);
    settings.forEach(
        (name, setting) -> {
          Key key = name.startsWith(Keys.PREFIX) ? Keys.all().get(name) : null;
          String value = setting.value().strip();
          if (key == null) {
            checkNative(name, setting, problems);
          } else if (value.isEmpty()) {
            clean.remove(name);
          } else {
            problems.addIf(
                !key.format().accepts(value),
                name
                    + where(setting)
                    + " is \""
                    + Secrets.mask(name, value)
                    + "\", but must be "
                    + key.format().expected()
                    + ".");
            clean.put(name, new Setting(value, setting.source()));
          }
        });
    Setting site = clean.get(Keys.SITE.name());
    if (site != null
        && Keys.SITE.format().accepts(site.value())
        && SiteFiles.in(Path.of(site.value())).isEmpty()) {
      problems.add(
          Keys.SITE.name()
              + " names "
              + site.value()
              + ", which holds no site file such as core-site.xml.");
    }
    if (clean.containsKey(Keys.LOCAL.name())) {
      for (Key remote : List.of(Keys.HDFS, Keys.YARN)) {
        problems.addIf(
            clean.containsKey(remote.name()),
            Keys.LOCAL.name()
                + " asks for engines in this JVM, and "
                + remote.name()
                + " for a cluster. Unset one.");
      }
    }
    if (clean.containsKey(Keys.KERBEROS_KEYTAB.name())) {
      problems.addIf(
          !clean.containsKey(Keys.KERBEROS_PRINCIPAL.name()), Keys.KERBEROS_PRINCIPAL.missing());
      problems.addIf(
          clean.containsKey(Keys.KERBEROS_CACHE.name()),
          Keys.KERBEROS_KEYTAB.name()
              + " and "
              + Keys.KERBEROS_CACHE.name()
              + " are two ways to log in. Unset one.");
    }
    return clean;
  }

  private static void checkNative(String name, Setting setting, Problems problems) {
    boolean ours = name.regionMatches(true, 0, Keys.PREFIX, 0, Keys.PREFIX.length());
    Optional<String> meant =
        ours || startsNearOurs(name)
            ? Spelling.nearest(name, Keys.all().keySet(), ours ? 5 : NATIVE_EDITS)
            : Optional.empty();
    // A key that holds the = of its line may hold a secret too, so both messages mask it.
    if (INVISIBLE.matcher(name).find()) {
      problems.add(
          "The key \""
              + Secrets.mask(name)
              + "\""
              + where(setting)
              + " holds a space or an invisible character. Type it again.");
    } else if (ours || meant.isPresent()) {
      problems.add(
          "The key "
              + Secrets.mask(name)
              + where(setting)
              + " is unknown. "
              + meant
                  .map(key -> "Did you mean " + key + "?")
                  .orElse("Howdah's keys are " + Keys.all().keySet() + "."));
    }
  }

  /**
   * Spares most keys the comparison with each of ours. Cutting a name short at most doubles its
   * edits.
   */
  private static boolean startsNearOurs(String name) {
    String start = name.substring(0, Math.min(name.length(), Keys.PREFIX.length()));
    return Spelling.nearest(start, List.of(Keys.PREFIX), 2 * NATIVE_EDITS).isPresent();
  }

  private static String where(Setting setting) {
    return " (" + setting.source() + ")";
  }
}
