package io.howdah.azkaban;

import static io.howdah.azkaban.Fixtures.*;

import io.howdah.Run;
import io.howdah.contract.RunContract;

/** The contract of a {@link Run}, with flows of one command. */
abstract class FlowRunContract extends RunContract {
  abstract static class FlowClient implements Client {
    abstract Run submit(AzkabanProject project);

    @Override
    public Run succeeding() {
      return submit(project(FlowJob.command("a", "echo " + LOG_LINE)));
    }

    @Override
    public Run failing() {
      return submit(project(shell("a", "echo " + FAILURE + "; exit 1")));
    }

    @Override
    public Run endless() {
      return submit(project(FlowJob.command("a", "sleep 600")));
    }
  }
}
