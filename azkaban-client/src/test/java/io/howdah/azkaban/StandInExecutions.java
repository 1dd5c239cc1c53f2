package io.howdah.azkaban;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.google.common.collect.Lists;
import io.howdah.azkaban.Front.Answer;
import io.howdah.azkaban.internal.model.Layers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang.StringEscapeUtils;

/**
 * The {@link StandIn}'s executions, which {@link LocalFlows} runs. A pause only shows as a state.
 */
final class StandInExecutions implements AutoCloseable {
  private final LocalFlows local = LocalFlows.open(Fixtures.NO_CLUSTER);
  private final List<Execution> all = new ArrayList<>();

  private final class Execution {
    final int number = all.size() + 1;
    final AzkabanProject project;
    final Map<String, String> form;
    LocalRun run;
    boolean paused;

    Execution(AzkabanProject project, Map<String, String> form) {
      this.project = project;
      this.form = form;
      start();
    }

    void start() {
      FlowOptions.Builder options = FlowOptions.builder().parameters(parameters(form));
      JSON.parseArray(form.getOrDefault("disabled", "[]"), String.class).forEach(options::disable);
      run = local.submit(project, form.get("flow"), options.build());
      // These are the server's threads, and must not be taken for ones that the client left behind.
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().startsWith("howdah-flow"))
          .forEach(thread -> thread.setName("stand-in"));
    }

    boolean isOf(Map<String, String> fields) {
      return project.name().equals(fields.get("project"))
          && form.get("flow").equals(fields.get("flow"));
    }

    boolean hasEnded() {
      return run.status().state().isFinal();
    }

    String state() {
      return paused ? "PAUSED" : run.status().systemState();
    }
  }

  static Map<String, String> parameters(Map<String, String> form) {
    Map<String, String> parameters = new HashMap<>();
    Layers.withPrefix("flowOverride[", form)
        .forEach((key, value) -> parameters.put(key.replaceFirst("]$", ""), value));
    return parameters;
  }

  Answer start(AzkabanProject project, Map<String, String> form) {
    if (form.get("concurrentOption").equals("skip")
        && all.stream().anyMatch(each -> each.isOf(form) && !each.hasEnded())) {
      return Replies.of("executeFlow, running");
    }
    all.add(new Execution(project, form));
    return Replies.of("executeFlow", "execid", all.size());
  }

  Answer answer(String call, Map<String, String> fields) {
    if (call.equals("fetchFlowExecutions")) {
      return history(fields);
    }
    int number = Integer.parseInt(fields.get("execid"));
    if (number > all.size()) {
      return Replies.of("fetchexecflow, unknown");
    }
    Execution execution = all.get(number - 1);
    switch (call) {
      case "fetchexecflow" -> {
        String flow = execution.form.get("flow");
        return Replies.of(
            call,
            "execid",
            number,
            "submitTime",
            number,
            "project",
            execution.project.name(),
            "flowId",
            flow,
            "status",
            execution.state(),
            "nodes",
            nodes(execution.project.flow(flow), "", execution.run));
      }
      case "flowInfo" -> {
        return Replies.of(
            call,
            "flowParam",
            parameters(execution.form),
            "failureAction",
            execution.form.get("failureAction"),
            "concurrentOptions",
            execution.form.get("concurrentOption"));
      }
      case "fetchExecFlowLogs" -> {
        return log(Replies.body(call).getString("data"), fields);
      }
      case "fetchExecJobLogs" -> {
        return log(
            execution
                .run
                .logs(fields.get("jobId"))
                .map(line -> line + "\n")
                .collect(Collectors.joining()),
            fields);
      }
      case "pauseFlow", "resumeFlow" -> {
        if (execution.hasEnded()) {
          return Replies.of(call + ", ended");
        }
        execution.paused = call.equals("pauseFlow");
      }
      case "cancelFlow" -> execution.run.cancel();
      case "retryFailedJobs" -> {
        execution.run.cancel();
        execution.start();
      }
      default -> throw new IllegalArgumentException(call);
    }
    return Replies.of(call);
  }

  private Answer history(Map<String, String> fields) {
    JSONObject recorded =
        Replies.body("fetchFlowExecutions").getJSONArray("executions").getJSONObject(0);
    return Replies.of(
        "fetchFlowExecutions",
        "executions",
        Lists.reverse(all).stream()
            .filter(each -> each.isOf(fields))
            .skip(Long.parseLong(fields.get("start")))
            .limit(Long.parseLong(fields.get("length")))
            .map(
                each ->
                    Replies.like(
                        recorded,
                        "execId",
                        each.number,
                        "submitTime",
                        each.number,
                        "status",
                        each.state()))
            .toList());
  }

  private static Answer log(String text, Map<String, String> fields) {
    byte[] bytes = text.getBytes(UTF_8);
    int offset = Integer.parseInt(fields.get("offset"));
    int length = Math.max(0, bytes.length - offset);
    String data =
        length == 0 ? "" : StringEscapeUtils.escapeHtml(new String(bytes, offset, length, UTF_8));
    return Replies.of("fetchExecJobLogs", "offset", offset, "length", length, "data", data);
  }

  private static List<JSONObject> nodes(Flow flow, String prefix, LocalRun run) {
    JSONObject recorded = Replies.body("fetchexecflow").getJSONArray("nodes").getJSONObject(0);
    List<JSONObject> nodes = new ArrayList<>();
    for (FlowJob job : flow.jobs()) {
      JobStatus status = run.job(prefix + job.name());
      JSONObject node =
          Replies.like(
              recorded,
              "id",
              job.name(),
              "nestedId",
              status.name(),
              "type",
              job.type(),
              "in",
              job.dependencies(),
              "status",
              status.state().name(),
              "attempt",
              Math.max(0, status.attempts() - 1),
              "startTime",
              status.started().map(Instant::toEpochMilli).orElse(-1L),
              "endTime",
              status.ended().map(Instant::toEpochMilli).orElse(-1L));
      job.embeddedFlow()
          .ifPresent(inner -> node.put("nodes", nodes(inner, status.name() + ":", run)));
      nodes.add(node);
    }
    return nodes;
  }

  @Override
  public void close() {
    local.close();
  }
}
