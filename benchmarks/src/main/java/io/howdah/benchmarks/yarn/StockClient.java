package io.howdah.benchmarks.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.benchmarks.Words;
import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Side;
import io.howdah.internal.Threads;
import io.howdah.internal.http.Http;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** Hadoop's own client, with the cluster's site files and nothing else, as on a gateway host. */
final class StockClient {
  private final ClusterConfig cluster;
  private final String input;
  private final UserGroupInformation user;
  private final Configuration site = new Configuration();

  StockClient(ClusterConfig cluster, String input) throws IOException {
    this.cluster = cluster;
    this.input = input;
    this.user = UserGroupInformation.createRemoteUser(cluster.user());
    Configuration served = new Configuration(false);
    served.addResource(URI.create(web() + "/conf").toURL());
    for (String key :
        List.of(
            "fs.defaultFS",
            "dfs.replication",
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "yarn.resourcemanager.webapp.address",
            "mapreduce.jobhistory.address",
            "mapreduce.jobhistory.webapp.address",
            "mapreduce.framework.name")) {
      site.set(key, served.get(key));
    }
    site.set(
        MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
        "{{HADOOP_COMMON_HOME}}/share/hadoop/mapreduce/*");
  }

  List<String> count(Path jar, List<Path> libraries, String output)
      throws IOException, InterruptedException {
    return as(
        () -> {
          run(
              jar,
              libraries,
              job -> {
                job.setMapperClass(Words.Split.class);
                job.setReducerClass(LongSumReducer.class);
                job.setOutputKeyClass(Text.class);
                job.setOutputValueClass(LongWritable.class);
                FileInputFormat.addInputPaths(job, input);
                FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(output));
              });
          try (InputStream in =
              FileSystem.get(site).open(new org.apache.hadoop.fs.Path(output, "part-r-00000"))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
          }
        });
  }

  interface SetUp {
    void of(Job job) throws IOException;
  }

  <T> T as(PrivilegedExceptionAction<T> action) throws IOException, InterruptedException {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      return user.doAs(action);
    } finally {
      Thread.currentThread().setContextClassLoader(loader);
    }
  }

  FileSystem files() throws IOException, InterruptedException {
    return as(() -> FileSystem.get(site));
  }

  /** Call it inside {@link #as}. */
  boolean run(Path jar, List<Path> libraries, SetUp setUp) throws Exception {
    String[] options =
        libraries.isEmpty()
            ? new String[0]
            : new String[] {
              "-libjars", libraries.stream().map(Path::toString).collect(Collectors.joining(","))
            };
    try (Job job =
        Job.getInstance(
            new GenericOptionsParser(new Configuration(site), options).getConfiguration())) {
      job.setJar(jar.toString());
      setUp.of(job);
      if (!job.waitForCompletion(true)) {
        throw new IllegalStateException(job.getStatus().getFailureInfo());
      }
      return true;
    }
  }

  /**
   * The master of the job before lives on for some seconds, and must not be charged to this one.
   */
  Side whenIdle(String name, Callable<Object> work) {
    return new Side(
        name,
        () -> {
          awaitIdle();
          return Side.time(work);
        });
  }

  /** Returns when no container runs. */
  void awaitIdle() {
    try (Http http = new Http(cluster)) {
      Threads.waitUntil(
          () ->
              http.send(new HttpGet(web() + "/ws/v1/cluster/metrics"))
                  .body()
                  .matches("(?s).*containersAllocated\\W+0\\b.*"),
          Duration.ofMillis(250),
          Duration.ofMinutes(1));
    }
  }

  private String web() {
    return cluster.get("howdah.yarn.web").orElseThrow();
  }
}
