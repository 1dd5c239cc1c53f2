package io.howdah.benchmarks.yarn;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.yarn.Yarn;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Sorts ten million lines of 100 bytes, to show that a large job is not slowed. */
record BigSort(Yarn yarn, StockClient stock) {
  private static final Path INPUT = new Path("/benchmark/unsorted");
  private static final Path OUTPUT = new Path("/benchmark/sorted");

  void compare(Report report, java.nio.file.Path jar) throws Exception {
    FileSystem files = stock.files();
    String filler = "x".repeat(83) + "\n";
    try (OutputStream out = new BufferedOutputStream(files.create(INPUT), 1 << 17)) {
      for (long line = 0; line < 10_000_000; line++) {
        // An odd factor scatters the keys, and repeats none.
        out.write(
            (HexFormat.of().toHexDigits(line * 0x9E3779B97F4A7C15L) + filler).getBytes(US_ASCII));
      }
    }
    report.par(
        "sort 1 GB",
        0,
        2,
        side(
            "Howdah",
            files,
            () -> {
              Job job = yarn.newJob("sort");
              setUp(job);
              return yarn.submit(job).await();
            }),
        side(
            "`Job.waitForCompletion`, defaults",
            files,
            () -> stock.as(() -> stock.run(jar, List.of(), BigSort::setUp))));
  }

  private Side side(String name, FileSystem files, Callable<Object> sort) {
    return new Side(
        name,
        () -> {
          Side.Sample sample = stock.whenIdle(name, sort).attempt().call();
          Object checksum = files.getFileChecksum(new Path(OUTPUT, "part-r-00000"));
          files.delete(OUTPUT, true);
          return sample.giving(checksum);
        });
  }

  private static void setUp(Job job) throws IOException {
    job.setMapperClass(InverseMapper.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, INPUT);
    FileOutputFormat.setOutputPath(job, OUTPUT);
  }
}
