package io.howdah.yarn;

import static io.howdah.contract.PlantedSecret.MARKER;
import static io.howdah.yarn.Jobs.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.contract.PlantedSecret;
import io.howdah.hadoop.ClusterFiles;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.RunAssert;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsIT extends OnMiniYarn {

  /** A secret that the user has asked to leave in job.xml. */
  private static final String READABLE = "left-in-job-xml";

  @Test
  void tasksGetSecretsThatNobodyElseSees(MiniCluster mini) throws IOException {
    ClusterConfig config = cluster.toBuilder().set("db.password", MARKER).build();
    try (PlantedSecret secret = new PlantedSecret();
        Yarn keeper = Yarn.connect(config);
        ClusterFiles root = ClusterFiles.connect(mini.config(mini.superuser()))) {
      Jobs own = new Jobs(keeper);

      YarnJob job =
          own.doing(
                  "count seen",
                  "await " + own.gate,
                  "password db.password",
                  "password api.token",
                  "password db.url",
                  "get old.pwd",
                  "get mapreduce.jdbc.pwd")
              .set("api.token", MARKER)
              .set("mapreduce.task.progress-report.interval", "200")
              .set("db.url", "jdbc:mysql://app:" + MARKER + "@db/shop")
              .set("old.pwd", READABLE)
              .set("mapreduce.jdbc.pwd", READABLE)
              .set("mapreduce.job.redacted-properties", "old.pwd")
              .reducers(0)
              .build();
      YarnRun run = keeper.submit(job);
      await()
          .atMost(PATIENCE)
          .until(() -> run.counters().findCounter("test", "seen").getValue() == 1);

      String master = run.status().trackingUrl().orElseThrow().toString();
      for (String page : List.of("conf", "ws/v1/mapreduce/jobs/" + run.id() + "/conf")) {
        String text = fetch(master + page);
        assertThat(text).contains("old.pwd").doesNotContain(READABLE);
        secret.inText("the master's " + page, text);
      }
      assertThat(search(secret, root, "/tmp/hadoop-yarn/staging/tester/.staging/" + run.id(), ""))
          .contains(READABLE);
      assertThat(search(secret, root, "/user/tester/.howdah/yarn", "job.jar")).isNotEmpty();
      assertThat(secret.inProcessArguments()).isGreaterThan(1);
      keeper.files().writeString(own.gate, "");
      run.await();

      assertThat(own.result())
          .contains(
              "password db.password\t" + MARKER,
              "password api.token\t" + MARKER,
              "password db.url\tjdbc:mysql://app:" + MARKER + "@db/shop",
              "get old.pwd\t" + READABLE,
              "get mapreduce.jdbc.pwd\t" + READABLE);
      String history =
          await()
              .atMost(PATIENCE)
              .ignoreExceptions()
              .until(
                  () -> search(secret, root, "/tmp/hadoop-yarn/staging/history", run.id()),
                  text -> text.contains("old.pwd"));
      assertThat(history).doesNotContain(READABLE);
      secret.inText("the job's logs", run.logs().toList());
      secret.inText("the values", List.of(config, job, run, run.status()));
      assertThat(secret.inFiles(mini.logDirectory())).isPositive();
      assertThat(secret.debugLines()).isPositive();
    }
  }

  @Test
  void aTaskThatReadsASecretAsAPlainValueFailsAndIsToldWhatToDo() {
    YarnRun run =
        yarn.submit(jobs.doing("get split.token").set("split.token", ";").reducers(0).build());

    RunAssert.assertThat(run).failsWith("read split.token with Configuration.get", "getPassword");
  }

  @Test
  void aJobInThisJvmLeavesItsSecretsInNoFileThatOthersCanRead(@TempDir Path folder)
      throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (PlantedSecret secret = new PlantedSecret();
        Yarn local =
            Yarn.connect(
                ClusterConfig.local(folder).toBuilder().set("db.password", MARKER).build())) {
      Jobs own = new Jobs(local);
      YarnRun run = local.submit(own.doing("count seen", "await " + folder + own.gate).build());
      await().atMost(PATIENCE).until(() -> hasJobXml(folder));

      assertThat(secret.inFilesThatOthersCanRead(folder)).isPositive();
      local.files().writeString(own.gate, "");
      run.await();
    }
  }

  @Test
  void aStageThatWasOpenedToOthersIsClosedAgain(MiniCluster mini) throws IOException {
    ClusterConfig careless = mini.config("careless");
    try (Yarn owner = Yarn.connect(careless);
        ClusterFiles other = ClusterFiles.connect(mini.config("nosy"))) {
      FileSystem files = owner.files().fileSystem();
      for (String stage : List.of("/user/careless/.howdah", "/user/careless/.howdah/yarn")) {
        files.mkdirs(path(stage));
        files.setPermission(path(stage), new FsPermission((short) 0777));
        files.modifyAclEntries(path(stage), AclEntry.parseAclSpec("user:nosy:rwx", true));
      }
      assertThat(other.list("/user/careless/.howdah/yarn")).isEmpty();

      assertThat(owner.check().passed()).containsKey("stage");

      assertThatThrownBy(() -> other.list("/user/careless/.howdah/yarn"))
          .hasMessageContaining("does not give the user nosy");
      assertThatThrownBy(() -> other.createDirectories("/user/careless/.howdah/mine"))
          .hasMessageContaining("does not give the user nosy");
    }
  }

  private static boolean hasJobXml(Path folder) throws IOException {
    try (var files = Files.walk(folder)) {
      return files.anyMatch(file -> file.toString().matches(".*/localRunner/.*\\.xml"));
    }
  }

  /** Searches the files below a folder whose names hold the word, and gives their text. */
  private static String search(PlantedSecret secret, ClusterFiles files, String folder, String word)
      throws IOException {
    StringBuilder text = new StringBuilder();
    for (var all = files.fileSystem().listFiles(path(folder), true); all.hasNext(); ) {
      var file = all.next().getPath();
      if (file.getName().contains(word) && !file.getName().endsWith(".jhist")) {
        try (InputStream in = files.open(file.toString())) {
          byte[] content = in.readAllBytes();
          secret.inBytes(file.toString(), content);
          text.append(new String(content, UTF_8));
        }
      }
    }
    return text.toString();
  }

  private static String fetch(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static org.apache.hadoop.fs.Path path(String text) {
    return new org.apache.hadoop.fs.Path(text);
  }
}
