package io.howdah.hadoop.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** The set-up that engines share when they run in the caller's JVM. */
public final class InProcess {
  /** Only for work that stays in this JVM: a cluster does not have the class. */
  public static final Map<String, String> QUICK_LOCAL_FILES =
      Map.of("fs.file.impl", QuickLocalFileSystem.class.getName());

  private InProcess() {}

  /** Keeps every file under the directory, and away from any cluster. */
  static void configure(Configuration conf, Path directory) {
    conf.set(FileSystem.FS_DEFAULT_NAME_KEY, "file:///", Configurations.HOWDAH);
    conf.set("mapreduce.framework.name", "local", Configurations.HOWDAH);
    Map<String, String> settings = new HashMap<>(QUICK_LOCAL_FILES);
    Path scratch = directory.toAbsolutePath().resolve(".howdah");
    settings.put("hadoop.tmp.dir", scratch.toString());
    settings.put("mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging").toString());
    settings.forEach((key, value) -> Configurations.offer(conf, key, value, Configurations.HOWDAH));
  }
}
