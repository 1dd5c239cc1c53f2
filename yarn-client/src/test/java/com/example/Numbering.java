package com.example;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Numbers the lines of its task, in a static field. */
public class Numbering extends Mapper<LongWritable, Text, Text, IntWritable> {
  private static int seen;

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    context.write(line, new IntWritable(++seen));
  }
}
