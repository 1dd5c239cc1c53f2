package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What YARN's log tools print before the bytes of each file. */
record LogHeader(String container, String file, long length) {
  /** Reads up to the first byte of the next file, if there is one. */
  static Optional<LogHeader> next(InputStream in) throws IOException {
    Map<String, String> fields = new HashMap<>();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (next != '\n') {
        line.write(next);
        continue;
      }
      String[] nameAndValue = line.toString(UTF_8).split(":", 2);
      line.reset();
      if (nameAndValue[0].equals("LogContents")) {
        return Optional.of(
            new LogHeader(
                fields.getOrDefault("Container", "").split(" ", 2)[0],
                fields.getOrDefault("LogType", ""),
                Long.parseLong(fields.getOrDefault("LogLength", "0"))));
      }
      if (nameAndValue.length == 2) {
        fields.put(nameAndValue[0], nameAndValue[1].strip());
      }
    }
    return Optional.empty();
  }
}
