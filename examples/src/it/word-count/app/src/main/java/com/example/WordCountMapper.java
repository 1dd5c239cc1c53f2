package com.example;

import com.example.words.Words;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Needs the sibling module, and a method that the cluster's Guava lacks. */
public class WordCountMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    for (String word : Words.of(line.toString())) {
      context.write(
          new Text(word),
          new IntWritable(Suppliers.memoizeWithExpiration(() -> 1, Duration.ofDays(1)).get()));
    }
  }
}
