package com.example;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Prints each line, and throws at one that is no number. Written in Java 8. */
public class Parsing extends Mapper<LongWritable, Text, IntWritable, Text> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    System.out.println("parsing " + line);
    context.write(new IntWritable(Integer.parseInt(line.toString())), line);
  }
}
