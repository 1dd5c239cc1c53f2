package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.checkpoint.Lease;
import io.howdah.streaming.internal.checkpoint.StoredFacts;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.CheckpointFileManager;
import org.apache.spark.sql.execution.streaming.CheckpointFileManager$;

/** A source's folder in a checkpoint, {@code sources/N}, where Howdah adds its topics' ids. */
final class SourceFolder {
  private final Path folder;
  private final Path file;
  private final CheckpointFileManager files;
  private final TopicIds ids;

  SourceFolder(Source source, String location) {
    folder = new Path(location);
    // Spark passes over a file here whose name is no number.
    file = new Path(folder, "howdah-topics");
    files =
        CheckpointFileManager$.MODULE$.create(
            folder, SparkSession.active().sessionState().newHadoopConf());
    ids = new TopicIds(source, read());
  }

  /** Throws unless the checkpoint is still this run's, and the topics are still those in it. */
  void confirm() {
    try {
      Lease.confirm(folder.getParent().getParent());
      if (ids.check()) {
        write(StoredFacts.write(ids.facts()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, String> read() {
    try (InputStream in = files.open(file)) {
      return StoredFacts.read(in, file);
    } catch (FileNotFoundException newOrNotOurs) {
      return Map.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(byte[] bytes) throws IOException {
    files.mkdirs(folder);
    CheckpointFileManager.CancellableFSDataOutputStream out = files.createAtomic(file, true);
    try {
      out.write(bytes);
      out.close();
    } finally {
      out.cancel();
    }
  }
}
