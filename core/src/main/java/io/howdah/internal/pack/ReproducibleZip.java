package io.howdah.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a zip or jar whose bytes depend only on the names and contents of its files. */
public final class ReproducibleZip {
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  /** Opens a file's content. */
  @FunctionalInterface
  public interface Content {
    InputStream open() throws IOException;

    static Content of(String text) {
      return () -> new ByteArrayInputStream(text.getBytes(UTF_8));
    }
  }

  private ReproducibleZip() {}

  /** Writes the files, whose names use {@code /}, with an entry for each folder. */
  public static void write(Path zip, Map<String, Content> files) throws IOException {
    // JarInputStream finds a manifest only at the start.
    Set<String> names =
        new TreeSet<>(
            Comparator.comparing((String name) -> !MANIFEST.startsWith(name))
                .thenComparing(Comparator.naturalOrder()));
    for (String name : files.keySet()) {
      names.add(name);
      int slash = name.lastIndexOf('/');
      while (slash > 0 && names.add(name.substring(0, slash + 1))) {
        slash = name.lastIndexOf('/', slash - 1);
      }
    }
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip), 1 << 16))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (String name : names) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        Content content = files.get(name);
        if (content != null) {
          try (InputStream in = content.open()) {
            in.transferTo(out);
          }
        }
        out.closeEntry();
      }
    }
  }
}
