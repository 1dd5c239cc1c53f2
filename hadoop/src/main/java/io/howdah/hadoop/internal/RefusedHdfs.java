package io.howdah.hadoop.internal;

import io.howdah.internal.versions.NewJava;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FilterFileSystem;

/**
 * Takes HDFS's place for an engine in this JVM, on a Java where the engine's threads lose their
 * user. Any statement or option may hold a full URI, and each ends up here before it is dialled.
 */
public final class RefusedHdfs extends FilterFileSystem {
  /** The settings for such an engine, which must win over all others. None on Java 17 and 21. */
  public static Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    if (NewJava.includes(Runtime.version().feature())) {
      for (String scheme : List.of("hdfs", "webhdfs", "swebhdfs")) {
        settings.put("fs." + scheme + ".impl", RefusedHdfs.class.getName());
        // The application may have left a real one in the cache, for this machine's user.
        settings.put("fs." + scheme + ".impl.disable.cache", "true");
        settings.put("fs.AbstractFileSystem." + scheme + ".impl", ForContext.class.getName());
      }
    }
    return settings;
  }

  @Override
  public void initialize(URI uri, Configuration conf) {
    NewJava.refuseOnCluster(
        "An engine's use of " + uri.getScheme() + "://" + uri.getHost(),
        "copy the files with ClusterFiles and name a local path");
  }

  /** Hadoop closes a file system that did not start. */
  @Override
  public void close() {}

  /** The same for {@code FileContext}, through which Spark writes checkpoints. */
  static final class ForContext extends DelegateToFileSystem {
    ForContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
      super(uri, new RefusedHdfs(), conf, uri.getScheme(), false);
    }
  }
}
