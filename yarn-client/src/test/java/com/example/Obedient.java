package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.security.UserGroupInformation;

/** Does what each line of its input says. */
public class Obedient extends Mapper<LongWritable, Text, Text, Text> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    String[] words = line.toString().split(" ", 2);
    Configuration conf = context.getConfiguration();
    String result = "done";
    switch (words[0]) {
      case "print" -> System.out.println(words[1]);
      case "throw" -> throw new IllegalStateException(words[1]);
      case "error" -> throw new AssertionError(words[1]);
      case "count" -> context.getCounter("test", words[1]).increment(1);
      case "get" -> result = conf.get(words[1], "unset");
      case "password" -> result = new String(conf.getPassword(words[1]));
      case "read" -> result = Files.readString(Path.of(words[1]));
      case "user" -> result = UserGroupInformation.getCurrentUser().getShortUserName();
      case "await" -> awaitFile(words[1], context);
      case "hoard" ->
          result = String.valueOf(Stream.generate(() -> new byte[1 << 20]).toList().size());
      case "load" -> result = load(words[1]);
      default -> throw new IllegalArgumentException(words[0]);
    }
    context.write(line, new Text(result));
  }

  private static void awaitFile(String path, Context context)
      throws IOException, InterruptedException {
    var file = new org.apache.hadoop.fs.Path(path);
    while (!file.getFileSystem(context.getConfiguration()).exists(file)) {
      Thread.sleep(200);
    }
  }

  private static String load(String name) throws IOException {
    try {
      return Class.forName(name).getName();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
