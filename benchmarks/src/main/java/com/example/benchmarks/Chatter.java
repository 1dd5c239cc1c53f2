package com.example.benchmarks;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Prints as many lines of 100 bytes as its input says. */
public final class Chatter extends Mapper<LongWritable, Text, Text, Text> {
  /** How each of the lines ends, after a number of nine digits. */
  public static final String END = " is done";

  @Override
  protected void map(LongWritable offset, Text count, Context context) {
    StringBuilder lines = new StringBuilder();
    for (int i = Integer.parseInt(count.toString()); i > 0; i--) {
      lines
          .append(
              "2027-01-02 10:15:00,000 INFO [main] com.example.Orders: all checks pass, so order ")
          .append(100_000_000 + i)
          .append(END)
          .append('\n');
      if (i % 1000 == 1) {
        System.out.print(lines);
        lines.setLength(0);
      }
    }
  }
}
