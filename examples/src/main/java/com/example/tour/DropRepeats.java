package com.example.tour;

import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A hadoopJava job that keeps each line once. It is plain Hadoop, and knows nothing of Howdah. */
public final class DropRepeats {
  private final String name;
  private final String folder;

  public DropRepeats(String name, Properties properties) {
    this.name = name;
    this.folder = properties.getProperty("folder");
  }

  public void run() throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = new Configuration();
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 200);
    Job job = Job.getInstance(conf, name);
    job.setJarByClass(DropRepeats.class);
    job.setMapperClass(InverseMapper.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setReducerClass(Once.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(folder, "landed"));
    FileOutputFormat.setOutputPath(job, new Path(folder, "distinct"));
    if (!job.waitForCompletion(false)) {
      throw new IOException(job.getStatus().getFailureInfo());
    }
  }

  /** Writes a line once, however many offsets it had. */
  public static final class Once extends Reducer<Text, LongWritable, Text, NullWritable> {
    @Override
    protected void reduce(Text line, Iterable<LongWritable> offsets, Context context)
        throws IOException, InterruptedException {
      context.write(line, NullWritable.get());
    }
  }
}
