package io.howdah.azkaban.internal.local;

import io.howdah.HowdahException;
import io.howdah.azkaban.JobStub;
import io.howdah.azkaban.PlannedJob;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Variables;
import io.howdah.internal.Problems;
import io.howdah.internal.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks a run's steps in order, and resolves what each job would do. */
final class DryRun {
  private final Plan plan;
  private final Problems problems;
  private final List<PlannedJob> jobs = new ArrayList<>();

  /** The steps that, when they really run, may pass on properties that are not known here. */
  private final Set<Step> opaque = new HashSet<>();

  private record Planned(
      String name, String type, Map<String, String> properties, List<List<String>> commands)
      implements PlannedJob {
    /** Without the values, which may hold secrets. */
    @Override
    public String toString() {
      return name + " (" + type + ")";
    }
  }

  private DryRun(Plan plan) {
    this.plan = plan;
    this.problems = plan.problemsWithNames();
  }

  static List<PlannedJob> of(Plan plan) {
    DryRun run = new DryRun(plan);
    run.walk(plan.top, false);
    run.problems.throwIfAny();
    return List.copyOf(run.jobs);
  }

  private void walk(Step flow, boolean moreMayBeHandedDown) {
    for (Step step : flow.children.values()) {
      boolean moreMayCome = moreMayBeHandedDown || step.parents.stream().anyMatch(opaque::contains);
      if (plan.isDisabled(step)) {
        continue;
      }
      if (step.isFlow()) {
        plan.enter(step);
        walk(step, moreMayCome);
        step.outputs = Step.outputsOf(step.ends());
        if (step.ends().stream().anyMatch(opaque::contains)) {
          opaque.add(step);
        }
      } else {
        job(step, moreMayCome);
      }
    }
  }

  private void job(Step step, boolean moreMayCome) {
    String type = step.job.type();
    JobStub stub = plan.settings.stubFor(step);
    if (stub == null && !type.equals(JobTypes.NOOP)) {
      opaque.add(step);
    }
    try {
      Map<String, String> raw = plan.properties(step);
      raw.put("azkaban.job.log.file", plan.directory.resolveSibling("job.log").toString());
      Map<String, String> properties =
          Collections.unmodifiableMap(Variables.resolve(raw, moreMayCome));
      jobs.add(new Planned(step.path, type, properties, Commands.of(type, properties)));
      if (stub != null) {
        call(stub, step, properties);
      }
    } catch (HowdahException e) {
      opaque.add(step);
      problems.add("job \"" + step.path + "\" would fail. " + e.getMessage());
    }
  }

  /** A stub that fails has no outputs to offer, and a dry run has no outcomes. */
  private void call(JobStub stub, Step step, Map<String, String> properties) {
    try {
      step.outputs = Map.copyOf(stub.run(properties));
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    } catch (Exception e) {
      opaque.add(step);
    }
  }
}
