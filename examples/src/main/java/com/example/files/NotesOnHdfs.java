package com.example.files;

import com.example.Example;
import io.howdah.ClusterConfig;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.testkit.MiniService;
import java.util.List;
import java.util.UUID;

/** Writes two files to HDFS, reads their folder as one, and deletes it. */
public final class NotesOnHdfs {
  private NotesOnHdfs() {}

  public static void main(String[] args) {
    Example.run(cluster -> notes(cluster).forEach(System.out::println), MiniService.HDFS);
  }

  static List<String> notes(ClusterConfig cluster) {
    String folder = "/tmp/howdah-notes-" + UUID.randomUUID();
    try (ClusterFiles files = ClusterFiles.connect(cluster)) {
      files.writeString(folder + "/part-0", "feed the elephant\n");
      files.writeString(folder + "/part-1", "polish the howdah\n");
      List<String> notes = files.readLines(folder);
      files.delete(folder);
      return notes;
    }
  }
}
