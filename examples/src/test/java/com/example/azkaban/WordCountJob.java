package com.example.azkaban;

import azkaban.jobtype.javautils.AbstractHadoopJob;
import azkaban.utils.Props;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.LongSumReducer;

/** A hadoopJava job on Azkaban's own base class. It knows nothing of Howdah. */
public class WordCountJob extends AbstractHadoopJob {
  public WordCountJob(String name, Props props) {
    super(name, props);
  }

  @Override
  public void run() throws Exception {
    JobConf conf = getJobConf();
    conf.setJarByClass(WordCountJob.class);
    conf.setMapperClass(Words.class);
    conf.setReducerClass(LongSumReducer.class);
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(LongWritable.class);
    Path output = new Path(getProps().getString("output.path"));
    FileInputFormat.setInputPaths(conf, getProps().getString("input.path"));
    FileOutputFormat.setOutputPath(conf, output);
    if (getProps().getBoolean("force.output.overwrite", false)) {
      output.getFileSystem(conf).delete(output, true);
    }
    super.run();
  }

  public static class Words extends MapReduceBase
      implements Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    public void map(
        LongWritable offset, Text line, OutputCollector<Text, LongWritable> out, Reporter reporter)
        throws IOException {
      for (String word : line.toString().split(" ")) {
        out.collect(new Text(word), new LongWritable(1));
      }
    }
  }
}
