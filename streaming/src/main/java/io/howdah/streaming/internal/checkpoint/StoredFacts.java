package io.howdah.streaming.internal.checkpoint;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * The form of each file that Howdah adds to a checkpoint: Java properties with a {@code version}. A
 * later release may add keys and keep the version. It raises the version only for a change that
 * earlier releases would misread.
 */
public final class StoredFacts {
  private static final String VERSION_KEY = "version";
  private static final String VERSION = "1";

  private StoredFacts() {}

  public static byte[] write(Map<String, String> facts) throws IOException {
    Properties properties = new Properties();
    properties.putAll(facts);
    properties.setProperty(VERSION_KEY, VERSION);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    properties.store(bytes, null);
    return bytes.toByteArray();
  }

  /** The facts without the version; none if the file's writer has not got far. */
  public static Map<String, String> read(InputStream in, Object file) throws IOException {
    Properties properties = new Properties();
    properties.load(in);
    Object version = properties.remove(VERSION_KEY);
    if (version != null && !version.equals(VERSION)) {
      throw new HowdahException(
          DiagnosisTable.message(
              "read " + file,
              Diagnosis.of(
                  "a later release of Howdah wrote this checkpoint.",
                  file + " has version " + version + ", and this release reads " + VERSION,
                  "run the query with that release, or with a newer one.")));
    }
    Map<String, String> facts = new HashMap<>();
    properties.forEach((key, value) -> facts.put(key.toString(), value.toString()));
    return facts;
  }
}
