package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.flows.Plain;
import io.howdah.InvalidInputException;
import io.howdah.contract.ChildJvm;
import io.howdah.internal.pack.Classpath;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The module works for a consumer who has none of its optional dependencies. */
class WithoutEnginesTest {
  public static void main(String[] args) {
    AzkabanProject project =
        project(FlowJob.java("a", Plain.WithName.class).property("n", "$(1+1)"));
    try (LocalFlows local = LocalFlows.open(NO_CLUSTER)) {
      System.out.println(
          local.submit(project, "f").await().state() + " " + project.shipment().isPresent());
      local.submit(
          project(FlowJob.hive("h", "select 1"), FlowJob.hadoopJava("m", "com.example.Count")),
          "f");
    } catch (InvalidInputException e) {
      System.out.println(e.getMessage());
    }
  }

  @Test
  void runsJavaJobsAndNamesTheDependencyThatOthersNeed() throws Exception {
    String classpath =
        Classpath.of(getClass().getClassLoader()).stream()
            .map(Path::toString)
            .filter(
                path ->
                    !path.matches(
                        ".*[/\\\\](hadoop|hive|hive-embedded|yarn-client|tez|linkedin)[/\\\\].*"))
            .collect(Collectors.joining(File.pathSeparator));

    assertThat(ChildJvm.output(ChildJvm.java(List.of("-cp", classpath, getClass().getName()))))
        .contains(
            "SUCCEEDED true",
            "Add the dependency io.howdah:howdah-hive-embedded",
            "Add the dependency io.howdah:howdah-yarn-client");
  }
}
