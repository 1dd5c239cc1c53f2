package com.example.wordcount;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Writes each word of a line with the count 1. */
public final class WordCountMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
  private static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);
  private static final IntWritable ONE = new IntWritable(1);

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    // Text.toString() would turn bytes that are not UTF-8 into wrong words.
    String text = Text.decode(line.getBytes(), 0, line.getLength(), false);
    for (String word : SPACE.split(text)) {
      if (!word.isEmpty()) {
        context.write(new Text(word), ONE);
      }
    }
  }
}
