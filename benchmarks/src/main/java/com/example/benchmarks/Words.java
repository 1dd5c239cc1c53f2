package com.example.benchmarks;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** The word count that the YARN benchmarks run. */
public final class Words {
  private Words() {}

  /** Writes each word with the count 1. */
  public static final class Split extends Mapper<LongWritable, Text, Text, LongWritable> {
    private static final LongWritable ONE = new LongWritable(1);
    private final Text word = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String token : line.toString().split(" ")) {
        word.set(token);
        context.write(word, ONE);
      }
    }
  }
}
