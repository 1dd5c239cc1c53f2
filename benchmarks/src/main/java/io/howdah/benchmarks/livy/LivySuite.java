package io.howdah.benchmarks.livy;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.example.greeting.Greeting;
import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.benchmarks.Report;
import io.howdah.benchmarks.Side;
import io.howdah.benchmarks.Suite;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import io.howdah.internal.pack.ReproducibleZip;
import io.howdah.livy.Livy;
import io.howdah.livy.LivyBatch;
import io.howdah.livy.LivyRun;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.StringEntity;

/**
 * Howdah beside plain HttpClient 5, against the real Livy. The parts are {@code refresh}, {@code
 * tenfold}, which goes on from it, and {@code stage}. The peers have compression off, which is
 * faster on loopback.
 */
public final class LivySuite implements Suite {
  private static final int FEW = 10;
  private static final int BATCHES = 500;
  private static final int LIBRARIES = 50;

  /** 500 Spark drivers do not fit on one machine. This logs like one, and then waits or ends. */
  private static final String IDLE_SPARK_SUBMIT =
      """
      #!/usr/bin/env bash
      [ "$1" = --version ] && { echo 'version 3.5.5'; exit; }
      for i in {1..30}; do echo "27/01/02 10:15:$i INFO Executor: Finished task $i.0 in stage 0.0 (TID $i). 1012 bytes result"; done
      [[ "$*" = *brief.jar* ]] || exec sleep 3600
      """;

  @Override
  public void run(Report report, Predicate<String> wanted) throws Exception {
    Path scratch = Folders.temporary("benchmark");
    try {
      boolean tenfold = wanted.test("tenfold");
      if (wanted.test("refresh") || tenfold) {
        try (MiniCluster mini = withIdleSpark(scratch);
            Livy livy = Livy.connect(mini.config());
            CloseableHttpClient pool = newClient()) {
          String url = mini.config().get("howdah.livy").orElseThrow() + "/batches";
          refresh(report, livy, pool, url);
          Report.Cost listing = list(report, livy, pool, url, 100);
          if (tenfold) {
            tenfold(report, livy, pool, url, listing);
          }
        }
      }
      if (wanted.test("stage")) {
        try (MiniCluster mini = MiniCluster.start(MiniService.HDFS, MiniService.LIVY);
            Livy livy = Livy.connect(mini.config());
            CloseableHttpClient pool = newClient()) {
          stage(report, livy, pool, mini.config(), scratch);
        }
      }
    } finally {
      Folders.delete(scratch);
    }
  }

  private static MiniCluster withIdleSpark(Path home) throws IOException {
    Path submit =
        Files.writeString(
            Files.createDirectory(home.resolve("bin")).resolve("spark-submit"), IDLE_SPARK_SUBMIT);
    if (!submit.toFile().setExecutable(true)) {
      throw new IOException("Cannot make " + submit + " executable");
    }
    return MiniCluster.builder()
        .services(MiniService.LIVY)
        .set(MiniService.LIVY, "livy.server.spark-home", home.toString())
        .set(MiniService.LIVY, "livy.server.session.max-creation", "" + 2 * BATCHES)
        .start();
  }

  private static void refresh(Report report, Livy livy, CloseableHttpClient pool, String url)
      throws Exception {
    LivyBatch batch = LivyBatch.builder().name("ETL").file("local:/etl.jar").build();
    for (int i = 0; i < FEW; i++) {
      livy.submit(batch);
    }
    list(report, livy, pool, url, 300);
    report.par(
        "submit a batch",
        50,
        (BATCHES - FEW) / 2 - 50,
        Side.timing("Howdah", () -> !livy.submit(batch).id().isEmpty()),
        Side.timing("a pooled POST", () -> call(pool, post(url)).containsKey("id")));

    List<LivyRun> runs = livy.batches();
    List<String> urls = stateUrls(livy, runs, url);
    Threads.waitUntil(
        () -> livy.statuses(runs).stream().allMatch(status -> status.state() == RunState.RUNNING),
        Duration.ofMillis(100),
        Duration.ofMinutes(1));
    Side howdah = Side.timing("Howdah", () -> states(livy, runs));
    // A round of the peers is 1,000 calls, and one of Howdah's a single one, so it is warmed apart.
    for (int i = 0; i < 200; i++) {
      howdah.attempt().call();
    }
    report.compare(
        "refresh " + runs.size() + " running Livy batches",
        10,
        15,
        howdah,
        new Report.Peer(pooled(pool, urls), 8),
        new Report.Peer(
            Side.timing("a new client for each GET", () -> states(urls, LivySuite::withNewClient)),
            40));
  }

  /**
   * The batches beyond the first 500 have ended, since each that runs takes four of Livy's threads.
   */
  private static void tenfold(
      Report report, Livy livy, CloseableHttpClient pool, String url, Report.Cost listing)
      throws Exception {
    Report.Cost attaching = attach(report, livy, pool, url, 30);
    LivyBatch brief = LivyBatch.builder().name("ETL").file("local:/brief.jar").build();
    List<LivyRun> added =
        Threads.map("fill", 4, Collections.nCopies(9 * BATCHES, brief), livy::submit);
    Threads.waitUntil(
        () -> livy.statuses(added).stream().allMatch(status -> status.state().isFinal()),
        Duration.ofMillis(100),
        Duration.ofMinutes(1));
    report.growth("list 500 batches", listing, list(report, livy, pool, url, 15));
    report.growth(
        "attach to 500 batches and get their states",
        attaching,
        attach(report, livy, pool, url, 3));
  }

  private static Report.Cost list(
      Report report, Livy livy, CloseableHttpClient pool, String url, int rounds) throws Exception {
    return report.par(
        "list " + Report.count(livy.batches().size()) + " batches",
        rounds,
        rounds,
        Side.timing("Howdah", () -> livy.batches().size()),
        Side.timing(
            "one pooled GET",
            () ->
                call(pool, new HttpGet(url + "?size=" + 10 * BATCHES))
                    .getJSONArray("sessions")
                    .size()));
  }

  /** New handles, since one that has seen its batch end does not ask again. */
  private static Report.Cost attach(
      Report report, Livy livy, CloseableHttpClient pool, String url, int rounds) throws Exception {
    List<LivyRun> runs = livy.batches();
    List<String> urls = stateUrls(livy, runs, url);
    return report.par(
        "attach to " + Report.count(runs.size()) + " batches and get their states",
        1 + rounds / 3,
        rounds,
        Side.timing(
            "Howdah", () -> states(livy, runs.stream().map(run -> livy.attach(run.id())).toList())),
        pooled(pool, urls));
  }

  private static List<String> stateUrls(Livy livy, List<LivyRun> runs, String url) {
    return livy.statuses(runs).stream()
        .map(status -> url + "/" + status.systemId() + "/state")
        .toList();
  }

  private static Side pooled(CloseableHttpClient pool, List<String> urls) {
    return Side.timing(
        "a pooled GET of each state", () -> states(urls, each -> call(pool, new HttpGet(each))));
  }

  /** Each round is a project that the stage has not seen, and then the same after an edit. */
  private static void stage(
      Report report, Livy livy, CloseableHttpClient pool, ClusterConfig config, Path scratch)
      throws Exception {
    String files =
        config.get("howdah.webhdfs").orElseThrow() + "/webhdfs/v1/user/tester/.howdah/livy/files";
    List<Duration> first = new ArrayList<>();
    List<Duration> second = new ArrayList<>();
    Set<List<String>> uploadedAgain = new HashSet<>();
    for (int round = 0; round < 3; round++) {
      Path classes = Files.createDirectories(scratch.resolve("classes"));
      Packaging packaging = Packaging.defaults().include(classes);
      for (int i = 0; i < LIBRARIES; i++) {
        packaging =
            packaging.include(
                library(scratch.resolve("library-" + i + ".jar"), round * LIBRARIES + i));
      }
      LivyBatch batch = LivyBatch.builder().mainClass(Greeting.class).packaging(packaging).build();

      Files.writeString(classes.resolve("query.sql"), "select " + round);
      first.add(timeSubmit(livy, batch));
      List<String> before = list(pool, files);
      Files.writeString(classes.resolve("query.sql"), "select " + round + " + 1");
      second.add(timeSubmit(livy, batch));

      List<String> added = new ArrayList<>();
      for (String hash : list(pool, files)) {
        if (!before.contains(hash)) {
          added.addAll(list(pool, files + "/" + hash));
        }
      }
      uploadedAgain.add(added);
    }
    report.add(
        "second IDE submit, " + LIBRARIES + " libraries of 3 MB",
        second,
        "the first submit",
        first,
        Double.NaN);
    report.add(
        "what the second IDE submit uploads",
        uploadedAgain.toString(),
        "only the class jar",
        uploadedAgain.equals(Set.of(List.of("job-classes.jar"))));
  }

  private static Duration timeSubmit(Livy livy, LivyBatch batch) throws Exception {
    Side.Sample sample = Side.time(() -> livy.submit(batch));
    ((LivyRun) sample.result()).await();
    return sample.time();
  }

  private static Path library(Path jar, int seed) throws IOException {
    byte[] content = new byte[3_000_000];
    new Random(seed).nextBytes(content);
    ReproducibleZip.write(
        jar, Map.of("library/data-" + seed, () -> new ByteArrayInputStream(content)));
    return jar;
  }

  private static List<String> list(CloseableHttpClient pool, String folder) {
    return call(pool, new HttpGet(folder + "?op=LISTSTATUS&user.name=tester"))
        .getJSONObject("FileStatuses")
        .getList("FileStatus", JSONObject.class)
        .stream()
        .map(item -> item.getString("pathSuffix"))
        .toList();
  }

  private static List<String> states(Livy livy, List<LivyRun> runs) {
    return livy.statuses(runs).stream().map(RunStatus::systemState).toList();
  }

  private static List<String> states(List<String> urls, Function<String, JSONObject> get) {
    return urls.stream().map(url -> get.apply(url).getString("state")).toList();
  }

  private static HttpPost post(String url) {
    HttpPost post = new HttpPost(url + "?user.name=tester");
    post.setHeader("X-Requested-By", "peer");
    post.setEntity(new StringEntity("{\"file\":\"local:/etl.jar\"}", ContentType.APPLICATION_JSON));
    return post;
  }

  private static JSONObject withNewClient(String url) {
    try (CloseableHttpClient client = newClient()) {
      return call(client, new HttpGet(url));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CloseableHttpClient newClient() {
    return HttpClients.custom().disableContentCompression().build();
  }

  private static JSONObject call(CloseableHttpClient client, ClassicHttpRequest request) {
    try {
      return JSON.parseObject(client.execute(request, new BasicHttpClientResponseHandler()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
