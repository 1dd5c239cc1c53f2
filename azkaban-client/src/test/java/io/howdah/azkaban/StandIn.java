package io.howdah.azkaban;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import azkaban.utils.Utils;
import com.alibaba.fastjson2.JSONObject;
import io.howdah.azkaban.Front.Answer;
import io.howdah.azkaban.Front.Call;
import io.howdah.internal.Digests;
import io.howdah.internal.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.ZipFile;
import org.quartz.CronExpression;

/**
 * Stands in for Azkaban's server, which is in no registry. It answers with the {@link Replies} of a
 * real one, and has Azkaban's own loader judge uploads.
 */
final class StandIn implements Function<Call, Answer>, AutoCloseable {
  private final Path scratch = Folders.temporary("stand-in");
  private final Map<String, String> usersBySession = new HashMap<>();
  private final Map<String, List<Path>> versions = new HashMap<>();
  private final Map<String, JSONObject> schedules = new HashMap<>();
  private final StandInExecutions executions = new StandInExecutions();

  @Override
  public synchronized Answer apply(Call call) {
    Map<String, String> fields = call.fields();
    if (call.name().equals("login")) {
      String session = Digests.random();
      usersBySession.put("azkaban.browser.session.id=" + session, fields.get("username"));
      Answer answer =
          fields.get("username").equals(fields.get("password"))
              ? Replies.of("login", "session.id", session)
              : Replies.of("login, wrong");
      return new Answer(answer.status(), answer.body());
    }
    if (call.name().equals("logout")) {
      usersBySession.remove(call.headers().get("Cookie"));
      return new Answer(302, "");
    }
    String user = usersBySession.get(call.headers().get("Cookie"));
    if (user == null) {
      return Replies.of(
          switch (call.name()) {
            case "upload" -> "upload, expired";
            case "delete", "download" -> "page, expired";
            default ->
                call.method().equals("GET") ? "fetchprojectflows, expired" : "create, expired";
          });
    }
    try {
      return user.equals("azkaban")
          ? answer(call, fields.get("project"))
          : Replies.of("fetchprojectflows, denied");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Answer answer(Call call, String project) throws IOException {
    Map<String, String> fields = call.fields();
    if (project != null && !versions.containsKey(project)) {
      return Replies.of(
          call.name().equals("download")
              ? "download, no project"
              : "fetchprojectflows, no project");
    }
    return switch (call.name()) {
      case "create" ->
          Replies.of(
              versions.putIfAbsent(fields.get("name"), new ArrayList<>()) == null
                  ? "create"
                  : "create, exists");
      case "upload" -> upload(call.body());
      case "download" ->
          new Answer(
              200, Replies.of("download").headers(), Files.readString(latest(project), ISO_8859_1));
      case "delete" -> {
        versions.remove(project);
        yield Replies.of("delete");
      }
      case "fetchprojectflows" ->
          Replies.of(
              "fetchprojectflows",
              "projectId",
              project.hashCode(),
              "flows",
              flows(project).stream().map(flow -> Map.of("flowId", flow.name())).toList());
      case "fetchflowgraph" ->
          Replies.of("fetchflowgraph", "nodes", graph(read(project).flow(fields.get("flow"))));
      case "scheduleCronFlow" -> schedule(fields);
      case "fetchSchedule" -> {
        JSONObject schedule = schedules.get(fields.get("projectId") + fields.get("flowId"));
        yield schedule == null
            ? Replies.of("fetchSchedule, none")
            : Replies.of("fetchSchedule", "schedule", schedule);
      }
      case "removeSched" -> {
        schedules
            .values()
            .removeIf(schedule -> schedule.get("scheduleId").equals(fields.get("scheduleId")));
        yield Replies.of("removeSched");
      }
      case "executeFlow" -> executions.start(read(project), fields);
      default -> executions.answer(call.name(), fields);
    };
  }

  private Answer upload(String form) throws IOException {
    String project = form.replaceFirst("(?s).*?name=\"project\".*?\r\n\r\n(\\w+).*", "$1");
    Path folder = Files.createTempDirectory(scratch, "upload");
    Path zip =
        Files.writeString(
            Path.of(folder + ".zip"),
            form.substring(form.indexOf("PK\3\4"), form.lastIndexOf("\r\n--")),
            ISO_8859_1);
    try (ZipFile file = new ZipFile(zip.toFile())) {
      Utils.unzip(file, folder.toFile());
      Oracle.load(folder);
    } catch (IllegalArgumentException refused) {
      return Replies.of("upload, refused");
    }
    versions.get(project).add(zip);
    return Replies.of("upload", "version", Integer.toString(versions.get(project).size()));
  }

  private Answer schedule(Map<String, String> fields) {
    String cron = fields.get("cronExpression");
    if (!CronExpression.isValidExpression(cron)) {
      return Replies.of("scheduleCronFlow, invalid");
    }
    JSONObject recorded = Replies.body("fetchSchedule").getJSONObject("schedule");
    JSONObject options =
        Replies.like(
            recorded.getJSONObject("executionOptions"),
            "flowParameters",
            StandInExecutions.parameters(fields));
    schedules.put(
        fields.get("projectName").hashCode() + fields.get("flow"),
        Replies.like(recorded, "cronExpression", cron, "executionOptions", options));
    return Replies.of("scheduleCronFlow");
  }

  private Path latest(String project) {
    return versions.get(project).get(versions.get(project).size() - 1);
  }

  private AzkabanProject read(String project) {
    return AzkabanProject.read(latest(project)).toBuilder().name(project).build();
  }

  private List<Flow> flows(String project) {
    return versions.get(project).isEmpty() ? List.of() : read(project).flows();
  }

  private static List<Map<String, Object>> graph(Flow flow) {
    return flow.jobs().stream()
        .map(
            job ->
                Map.of(
                    "id",
                    job.name(),
                    "type",
                    job.type(),
                    "in",
                    job.dependencies(),
                    "nodes",
                    job.embeddedFlow().map(StandIn::graph).orElse(List.of())))
        .toList();
  }

  @Override
  public void close() {
    executions.close();
    Folders.delete(scratch);
  }
}
