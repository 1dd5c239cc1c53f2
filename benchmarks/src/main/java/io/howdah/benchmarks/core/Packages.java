package io.howdah.benchmarks.core;

import com.example.benchmarks.Words;
import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Tally;
import io.howdah.yarn.Yarn;
import io.howdah.yarn.YarnJob;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Packages a class folder after an edit, beside the JDK's jar tool in this JVM. The classes are a
 * sample of the JDK's own. Howdah also sorts out the whole classpath, and adds this module's
 * classes.
 */
record Packages(Report report, Path scratch) {
  private static final String PREFIX = "com/example/project/";

  void compare() throws Exception {
    List<Path> classes;
    try (Stream<Path> all = Files.walk(Path.of(URI.create("jrt:/")))) {
      classes =
          all.filter(file -> file.toString().matches("/modules/.*(?<!module-info)\\.class"))
              .sorted()
              .collect(Collectors.toList());
    }
    Collections.shuffle(classes, new Random(3));
    try (Yarn yarn = Yarn.connect(ClusterConfig.local(scratch.resolve("local")))) {
      pack(yarn, classes.subList(0, 100));
      report.tenfold("package 1,000 classes", 1000, size -> pack(yarn, classes.subList(0, size)));
    }
  }

  private Report.Cost pack(Yarn yarn, List<Path> classes) throws Exception {
    Path folder = Files.createTempDirectory(scratch, "classes");
    for (Path source : classes) {
      Path copy = folder.resolve(PREFIX + source.subpath(2, source.getNameCount()));
      Files.createDirectories(copy.getParent());
      Files.copy(source, copy);
    }
    YarnJob job =
        YarnJob.builder()
            .mapper(Words.Split.class)
            .input("/in")
            .output("/out")
            .packaging(Packaging.defaults().include(folder))
            .build();
    return report.par(
        "package " + Report.count(classes.size()) + " classes",
        classes.size() < 1000 ? 5 : 1,
        classes.size() < 10_000 ? 5 : 3,
        Side.timing(
            "Howdah",
            () -> {
              edit(folder);
              return yarn.shipment(job);
            },
            shipment -> classesOf(shipment.entries().stream())),
        Side.timing(
            "`jar --create`",
            () -> {
              edit(folder);
              return jar(folder);
            },
            jar -> {
              try (ZipFile zip = new ZipFile(jar.toFile())) {
                return classesOf(zip.stream().map(ZipEntry::getName));
              }
            }));
  }

  private static void edit(Path folder) throws IOException {
    Files.writeString(folder.resolve("edit.txt"), UUID.randomUUID().toString());
  }

  private Path jar(Path folder) {
    Path jar = scratch.resolve("classes.jar");
    String[] arguments = {"--create", "--file", jar.toString(), "-C", folder.toString(), "."};
    if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments) != 0) {
      throw new IllegalStateException("The jar tool failed.");
    }
    return jar;
  }

  private static String classesOf(Stream<String> entries) {
    return Tally.of(
        entries.filter(entry -> entry.startsWith(PREFIX) && entry.endsWith(".class")).sorted());
  }
}
