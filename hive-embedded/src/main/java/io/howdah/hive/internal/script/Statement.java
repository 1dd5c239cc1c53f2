package io.howdah.hive.internal.script;

import io.howdah.Diagnosis;
import io.howdah.hive.HqlException;
import io.howdah.internal.Secrets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a script.
 *
 * @param written the text from its first word on, with blanks in place of comments
 * @param marks the offsets of its {@code ?} placeholders
 * @param bound the text with values in their place
 */
public record Statement(
    ScriptText script, int line, String written, List<Integer> marks, String bound) {
  private static final Pattern SETTING = Pattern.compile("(?is)(set\\s+)([^=\\s]+)\\s*=(.*)");

  /** The text for messages and logs. */
  public String shown() {
    Matcher setting = SETTING.matcher(written);
    return setting.matches()
        ? setting.group(1)
            + setting.group(2)
            + "="
            + Secrets.mask(setting.group(2), setting.group(3))
        : Secrets.mask(written);
  }

  public HqlException refusal(String cause, String fix) {
    return failure(0, Diagnosis.of(cause, "", fix), null);
  }

  /** The failure of this statement, the given number of lines below its start. */
  public HqlException failure(int linesBelow, Diagnosis diagnosis, @Nullable Throwable cause) {
    return new HqlException(script.name(), line + linesBelow, shown(), diagnosis, cause);
  }
}
