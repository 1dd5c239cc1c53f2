package com.example.flows;

import azkaban.jobtype.javautils.AbstractHadoopJob;
import azkaban.utils.Props;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.TokenCountMapper;

/** Counts words with the set-up that Azkaban's base class derives from the job's properties. */
public class CountWords extends AbstractHadoopJob {
  public CountWords(String name, Props props) {
    super(name, props);
  }

  @Override
  public void run() throws Exception {
    JobConf conf = createJobConf(TokenCountMapper.class, LongSumReducer.class);
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(LongWritable.class);
    System.out.println(
        "on "
            + conf.get("fs.defaultFS")
            + " with "
            + conf.get("injected")
            + " and "
            + conf.get("from.site"));
    org.apache.hadoop.mapred.JobClient.runJob(conf);
  }
}
