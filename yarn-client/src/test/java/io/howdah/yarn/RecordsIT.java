package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.RunState;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The pruning of the records of idempotency keys and of published outputs. */
class RecordsIT extends OnMiniYarn {
  @Test
  void aSweepTakesOldRecordsButForKeysWhoseJobsAreRemembered() throws IOException {
    String stage = jobs.folder + "/stage";
    String keys = stage + "/tester/keys";
    String outputs = stage + "/tester/outputs";
    try (Yarn client = connectWith("howdah.stage", stage)) {
      YarnJob job = jobs.doing("await /never").overwrite().idempotencyKey("kept").build();
      YarnRun run = client.submit(job);
      run.cancel();
      assertThat(run.completion().join().state()).isEqualTo(RunState.CANCELLED);
      String remembered =
          names(keys).stream().filter(name -> !name.equals("drafts")).findFirst().orElseThrow();
      for (String age : List.of("old", "new")) {
        yarn.files().writeString(keys + "/" + age + "/0/run", "job_1_1\n/gone");
        yarn.files().createDirectories(outputs + "/" + age + ".published");
      }
      yarn.files().writeString(outputs + "/pending", "absent\n/out");
      for (String old :
          List.of(
              keys + "/old",
              keys + "/" + remembered,
              outputs + "/old.published",
              outputs + "/pending",
              stage + "/tester/yarn/swept")) {
        yarn.files().fileSystem().setTimes(new org.apache.hadoop.fs.Path(old), 1, -1);
      }

      client.submit(jobs.doing("await /never").output(jobs.folder + "/other").build()).cancel();

      assertThat(names(keys)).containsExactlyInAnyOrder("drafts", "new", remembered);
      assertThat(names(outputs)).containsExactlyInAnyOrder("new.published", "pending");
      assertThat(client.submit(job).id()).isEqualTo(run.id());
    }
  }

  private List<String> names(String folder) {
    return yarn.files().list(folder).stream().map(file -> file.getPath().getName()).toList();
  }
}
