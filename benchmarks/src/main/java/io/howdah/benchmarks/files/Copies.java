package io.howdah.benchmarks.files;

import static java.util.Objects.requireNonNull;

import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Tally;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.internal.Folders;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.fs.FileStatus;

/** Uploads a folder of text files, downloads it, and reads its lines. */
record Copies(Report report, ClusterFiles files, StockFiles stock, Path scratch) {
  private static final String REMOTE = "parts";

  /** A folder of files of one size, and the rounds that it gets. */
  record Load(String name, int files, int bytes, int warmUps, int rounds) {}

  void compare(Load usual, Load tenfold) throws Exception {
    Map<String, Report.Cost> first = compare(usual);
    Map<String, Report.Cost> second = compare(tenfold);
    first.forEach(
        (verb, cost) ->
            report.growth(verb + " " + usual.name(), cost, requireNonNull(second.get(verb))));
  }

  private Map<String, Report.Cost> compare(Load load) throws Exception {
    Path local = generate(load);
    Path copy = scratch.resolve("copy");
    String peer = load.files() > 1 ? StockFiles.THREADED : StockFiles.NAME;
    Map<String, List<Side>> sides = new LinkedHashMap<>();
    sides.put(
        "upload",
        List.of(
            uploading("Howdah", target -> files.upload(local, target)),
            uploading(peer, target -> stock.upload(local, target))));
    sides.put(
        "download",
        List.of(
            downloading("Howdah", local, copy, target -> files.download(REMOTE, target)),
            downloading(peer, local, copy, target -> stock.download(REMOTE, target))));
    sides.put(
        "read the lines of",
        List.of(
            Side.timing("Howdah", () -> Tally.of(files.lines(REMOTE))),
            Side.timing(StockFiles.NAME, () -> stock.lines(REMOTE))));
    stock.upload(local, REMOTE);

    Map<String, Report.Cost> costs = new LinkedHashMap<>();
    for (Map.Entry<String, List<Side>> work : sides.entrySet()) {
      // Small files are read much faster than written, so reading can have more rounds.
      int times = load.files() > 1 && !work.getKey().equals("upload") ? 5 : 1;
      costs.put(
          work.getKey(),
          report.par(
              work.getKey() + " " + load.name(),
              load.warmUps() * times,
              load.rounds() * times,
              work.getValue().get(0),
              work.getValue().get(1)));
    }
    if (load.files() > 1) {
      costs.put(
          "list",
          report.par(
              "list " + load.name(),
              100_000 / load.files(),
              200,
              Side.timing("Howdah", () -> files.list(REMOTE)),
              Side.timing(StockFiles.NAME, () -> stock.list(REMOTE))));
    }
    files.delete(REMOTE);
    Folders.delete(local);
    return costs;
  }

  private interface Transfer<T> {
    void to(T target) throws IOException;
  }

  private Side uploading(String name, Transfer<String> upload) {
    return Side.timing(
        name,
        () -> {
          upload.to("uploaded");
          return "uploaded";
        },
        target -> {
          List<FileStatus> copies = stock.list(target);
          String seen =
              Tally.of(copies.stream().map(file -> file.getPath().getName() + " " + file.getLen()))
                  + stock.hdfs.getFileChecksum(copies.get(copies.size() - 1).getPath());
          files.delete(target);
          return seen;
        });
  }

  private static Side downloading(String name, Path original, Path copy, Transfer<Path> download) {
    return Side.timing(
        name,
        () -> {
          download.to(copy);
          return copy;
        },
        target -> {
          Tally mismatches = new Tally();
          for (Path file : StockFiles.filesIn(original)) {
            mismatches.add(Files.mismatch(file, target.resolve(file.getFileName())));
          }
          Folders.delete(target);
          return mismatches.take();
        });
  }

  private Path generate(Load load) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "parts");
    Random random = new Random(4);
    for (int i = 0; i < load.files(); i++) {
      try (Writer out = Files.newBufferedWriter(folder.resolve("part-" + (10_000 + i)))) {
        for (int left = load.bytes(); left > 0; ) {
          String line = random.nextLong() + ",Zürich," + random.nextInt() + ",shipped in full\n";
          out.write(line);
          left -= line.length() + 1;
        }
      }
    }
    return folder;
  }
}
