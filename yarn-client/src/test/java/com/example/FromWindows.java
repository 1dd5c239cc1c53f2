package com.example;

import io.howdah.ClusterConfig;
import io.howdah.yarn.Yarn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Shell;
import org.apache.hadoop.util.Tool;

/** Uploads, runs a tool with a local folder in {@code -files}, and downloads. */
public final class FromWindows extends Configured implements Tool {
  public static void main(String[] args) {
    Path folder = Paths.get(args[0]);
    System.out.println("windows: " + Shell.WINDOWS + ", winutils: " + Shell.hasWinutilsPath());
    try (Yarn yarn = Yarn.connect(ClusterConfig.load())) {
      yarn.files().upload(folder.resolve("notes"), "/windows/in");
      yarn.runTool(
          new FromWindows(),
          "-files",
          folder.resolve("notes").toUri().toString().replaceFirst("/$", ""));
      yarn.files().download("/windows/out", folder.resolve("out"));
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    getConf().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 100);
    Job job = Job.getInstance(getConf());
    job.setMapperClass(Witness.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPaths(job, "/windows/in");
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path("/windows/out"));
    return job.waitForCompletion(false) ? 0 : 1;
  }

  /** Writes down how its container was started. */
  public static final class Witness extends Mapper<LongWritable, Text, String, String> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write("cached", Files.readString(Paths.get("notes/a.txt")));
      context.write("classpath", System.getenv("CLASSPATH"));
      context.write("libraries", System.getenv("LD_LIBRARY_PATH"));
      context.write(
          "options",
          java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString());
      try (JarFile jar = new JarFile("job.jar/job.jar")) {
        context.write("entries", jar.stream().map(Object::toString).toList().toString());
      }
    }
  }
}
