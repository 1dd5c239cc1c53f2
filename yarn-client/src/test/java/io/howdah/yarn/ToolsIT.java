package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.examples.Grep;
import org.apache.hadoop.examples.QuasiMonteCarlo;
import org.apache.hadoop.examples.terasort.TeraGen;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.examples.terasort.TeraValidate;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.Tool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that know nothing of Howdah. */
class ToolsIT extends OnMiniYarn {
  static class Obey extends Configured implements Tool {
    @Override
    public int run(String[] args) throws Exception {
      Job job = Job.getInstance(getConf(), "obey");
      job.setJarByClass(Obey.class);
      job.setMapperClass(com.example.Obedient.class);
      job.setNumReduceTasks(0);
      FileInputFormat.addInputPaths(job, args[0]);
      FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(args[1]));
      return job.waitForCompletion(true) ? 0 : 1;
    }
  }

  @Test
  void takesTheGenericOptions(@TempDir Path local) throws IOException {
    Path source = Files.writeString(local.resolve("Extra.java"), "public class Extra {}");
    java.util.spi.ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(System.out, System.err, source.toString());
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            local + "/extra.jar",
            "-C",
            local.toString(),
            "Extra.class");
    jobs.doing("get my.key", "read Extra.java", "load Extra");
    ClassLoader before = Thread.currentThread().getContextClassLoader();

    yarn.runTool(
        new Obey(),
        "-D",
        "my.key=42",
        "-files",
        source.toString(),
        "-libjars",
        local + "/extra.jar",
        jobs.input,
        jobs.output);

    assertThat(jobs.result())
        .map(line -> line.split("\t")[1])
        .containsExactly("42", "public class Extra {}", "Extra");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @Test
  void aToolWhoseJobFailsGivesThatJobsCause() {
    jobs.doing("throw no good");

    assertThatThrownBy(() -> yarn.runTool(new Obey(), jobs.input, jobs.output))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("IllegalStateException: no good");
    assertThatThrownBy(() -> yarn.runTool(ReflectionUtils.newInstance(Grep.class, null)))
        .hasMessageContaining("Grep returned 2");
  }

  @Test
  @Tag("soak")
  void runsHadoopsOwnExamples() {
    jobs.wordCount();

    yarn.runTool(new QuasiMonteCarlo(), "2", "100");
    yarn.runTool(ReflectionUtils.newInstance(Grep.class, null), jobs.input, jobs.output, "[a-z]e");
    yarn.runTool(new TeraGen(), "1000", jobs.folder + "/rows");
    yarn.runTool(
        new TeraSort(),
        "-D",
        "mapreduce.job.reduces=2",
        jobs.folder + "/rows",
        jobs.folder + "/sorted");
    yarn.runTool(new TeraValidate(), jobs.folder + "/sorted", jobs.folder + "/report");

    assertThat(jobs.result()).containsExactly("2\tbe");
    assertThat(yarn.files().readLines(jobs.folder + "/report"))
        .singleElement()
        .asString()
        .startsWith("checksum\t");
    assertThat(yarn.files().list(jobs.folder + "/sorted"))
        .filteredOn(file -> file.getPath().getName().startsWith("part"))
        .hasSize(2);
  }
}
