package io.howdah.streaming.internal.checkpoint;

import io.howdah.internal.Digests;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files of a {@link Lease}. Term 7 has {@code owner.7}, which says who owns it, {@code
 * owner.7.beat}, whose time is that of the last beat, and at its end {@code owner.7.end}.
 */
final class OwnerFiles {
  private static final Pattern NAME = Pattern.compile("owner\\.(\\d{1,18})(\\.beat|\\.end)?");

  private final FileSystem files;
  private final Path folder;

  /** Term 0 stands for no owner so far. The time is the file system's own. */
  record Term(long number, long lastBeat, boolean isOver) {}

  OwnerFiles(FileSystem files, Path folder) {
    this.files = files;
    this.folder = folder;
  }

  Term latest() throws IOException {
    Term latest = new Term(0, 0, true);
    for (FileStatus file : list()) {
      long number = termOf(file);
      boolean isEnd = file.getPath().getName().endsWith(".end");
      if (number > latest.number()) {
        latest = new Term(number, file.getModificationTime(), isEnd);
      } else if (number == latest.number()) {
        long lastBeat = Math.max(latest.lastBeat(), file.getModificationTime());
        latest = new Term(number, lastBeat, isEnd || latest.isOver());
      }
    }
    return latest;
  }

  /** Says whether this process has won the term. If so, the earlier terms' files go. */
  boolean begin(long term, Duration lease) throws IOException {
    Path file = file(term, "");
    OutputStream created;
    try {
      created = files.create(file, false);
    } catch (IOException e) {
      if (files.exists(file)) {
        return false;
      }
      throw e;
    }
    try (created) {
      created.write(
          StoredFacts.write(
              Map.of("owner", Ownership.thisProcess(), "lease.ms", "" + lease.toMillis())));
    }
    // A slow process may create a term that is long past, and was deleted.
    if (latest().number() != term) {
      return false;
    }
    for (FileStatus earlier : list()) {
      if (termOf(earlier) >= 0 && termOf(earlier) < term) {
        files.delete(earlier.getPath(), false);
      }
    }
    return true;
  }

  void beat(long term) throws IOException {
    touch(file(term, ".beat"));
  }

  void end(long term) throws IOException {
    touch(file(term, ".end"));
  }

  String owner(long term) throws IOException {
    return facts(term).getOrDefault("owner", "starting");
  }

  Optional<Duration> leaseOf(long term) throws IOException {
    return Optional.ofNullable(facts(term).get("lease.ms"))
        .map(millis -> Duration.ofMillis(Long.parseLong(millis)));
  }

  /** In milliseconds, by the file system's clock alone, since this machine's may be off. */
  long ageOf(Term term) throws IOException {
    Path probe = new Path(folder, "clock." + Digests.random());
    touch(probe);
    try {
      return files.getFileStatus(probe).getModificationTime() - term.lastBeat();
    } finally {
      files.delete(probe, false);
    }
  }

  private Map<String, String> facts(long term) throws IOException {
    try (InputStream in = files.open(file(term, ""))) {
      return StoredFacts.read(in, file(term, ""));
    } catch (FileNotFoundException passed) {
      return Map.of();
    }
  }

  private List<FileStatus> list() throws IOException {
    try {
      return List.of(files.listStatus(folder));
    } catch (FileNotFoundException noOwnerSoFar) {
      return List.of();
    }
  }

  private static long termOf(FileStatus file) {
    Matcher name = NAME.matcher(file.getPath().getName());
    return name.matches() ? Long.parseLong(name.group(1)) : -1;
  }

  private void touch(Path file) throws IOException {
    files.create(file, true).close();
  }

  private Path file(long term, String suffix) {
    return new Path(folder, "owner." + term + suffix);
  }
}
