package io.howdah.hive.internal.script;

import io.howdah.HowdahException;
import io.howdah.internal.Utf8;
import io.howdah.internal.pack.Classpath;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A script's text, and where it came from. */
public record ScriptText(String name, String text, @Nullable URI location) {
  public static ScriptText of(String hql) {
    return new ScriptText("The HQL", hql, null);
  }

  public static ScriptText ofFile(Path file) {
    try {
      String text = Utf8.decode(Files.readAllBytes(file), file.toString());
      return new ScriptText(file.toString(), text, file.toAbsolutePath().toUri());
    } catch (NoSuchFileException e) {
      throw new HowdahException("There is no file " + file.toAbsolutePath() + ".", e);
    } catch (IOException e) {
      throw new HowdahException("Could not read " + file + ": " + e, e);
    }
  }

  public static ScriptText ofResource(String path) {
    URL url = Classpath.callersLoader().getResource(path.replaceFirst("^/", ""));
    if (url == null) {
      throw new HowdahException(
          "There is no file "
              + path
              + " on the classpath. Give its path from the root of your resources.");
    }
    try {
      return read(path, url);
    } catch (IOException e) {
      throw new HowdahException("Could not read " + url + ": " + e, e);
    }
  }

  /** The script that a {@code SOURCE} in this one names: beside this one, or else as a file. */
  public ScriptText source(String path) {
    if (location != null && !Path.of(path).isAbsolute()) {
      try {
        // URI.resolve cannot look into a jar.
        return read(path, new URL(location.toURL(), new URI(null, null, path, null).toString()));
      } catch (IOException | URISyntaxException notBeside) {
        return ofFile(Path.of(path));
      }
    }
    return ofFile(Path.of(path));
  }

  private static ScriptText read(String name, URL url) throws IOException {
    try (InputStream in = url.openStream()) {
      return new ScriptText(name, Utf8.decode(in.readAllBytes(), name), URI.create(url.toString()));
    }
  }
}
