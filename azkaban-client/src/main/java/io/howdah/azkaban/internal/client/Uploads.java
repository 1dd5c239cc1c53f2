package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONObject;
import com.google.common.collect.Sets;
import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.azkaban.Azkaban;
import io.howdah.azkaban.Schedule;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.JobSpec;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.azkaban.internal.write.ProjectWriter;
import io.howdah.internal.Folders;
import io.howdah.internal.Problems;
import io.howdah.internal.Threads;
import io.howdah.internal.http.Http;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.slf4j.LoggerFactory;

/** Uploads a project, with a look at its schedules before and at its flows after. */
public final class Uploads {
  private static final int WIDTH = 8;

  private final Session session;
  private final Projects projects;
  private final Schedules schedules;
  private final ClusterConfig cluster;

  public Uploads(Session session, Projects projects, Schedules schedules, ClusterConfig cluster) {
    this.session = session;
    this.projects = projects;
    this.schedules = schedules;
    this.cluster = cluster;
  }

  public int upload(ProjectSpec project, boolean dropSchedules) {
    String name = project.name();
    project.logWarnings();
    Path scratch = Folders.temporary("upload");
    try {
      Path zip = scratch.resolve("project.zip");
      List<FlowSpec> flows = ProjectWriter.write(project, project.format(), cluster, zip);
      Optional<Projects.Listing> before = projects.find(name);
      if (before.isEmpty()) {
        projects.create(name, name);
      } else if (!dropSchedules) {
        keepSchedules(name, before.get(), flows);
      }
      int version = send(name, zip);
      compare(name, version, flows);
      return version;
    } finally {
      Folders.delete(scratch);
    }
  }

  private void keepSchedules(String project, Projects.Listing before, List<FlowSpec> flows) {
    Set<String> gone = new TreeSet<>(before.flows());
    flows.forEach(flow -> gone.remove(flow.name()));
    Problems problems = new Problems("The upload of project \"" + project + "\"");
    for (Schedule schedule : schedules.of(before, List.copyOf(gone))) {
      problems.add(
          "it lacks the flow \"%s\", so the server would drop that flow's schedule (%s). Keep the flow, or call uploadDroppingSchedules."
              .formatted(schedule.flow(), schedule.cron()));
    }
    problems.throwIfAny();
  }

  private int send(String project, Path zip) {
    JSONObject reply =
        session.json(
            "upload project \"" + project + "\"",
            session.send(
                () -> {
                  HttpPost post = new HttpPost(session.url(Projects.MANAGER, Map.of()));
                  post.setEntity(
                      MultipartEntityBuilder.create()
                          .addTextBody("ajax", "upload")
                          .addTextBody("project", project)
                          .addBinaryBody(
                              "file",
                              zip.toFile(),
                              ContentType.create("application/zip"),
                              project + ".zip")
                          .build());
                  return post;
                },
                Http::send));
    if (reply.containsKey("warn")) {
      LoggerFactory.getLogger(Azkaban.class)
          .warn("The server warns of project {}: {}", project, reply.getString("warn"));
    }
    return reply.getIntValue("version");
  }

  private void compare(String project, int version, List<FlowSpec> flows) {
    Set<String> found = new TreeSet<>(projects.flows(project));
    List<String> differences = new ArrayList<>();
    List<FlowSpec> present = new ArrayList<>();
    for (FlowSpec flow : flows) {
      if (found.remove(flow.name())) {
        present.add(flow);
      } else {
        differences.add("it lacks the flow \"" + flow.name() + "\"");
      }
    }
    found.forEach(flow -> differences.add("it has a flow \"" + flow + "\" that was not sent"));
    Threads.map("azkaban-compare", WIDTH, present, flow -> differences(project, flow))
        .forEach(differences::addAll);
    if (!differences.isEmpty()) {
      throw new HowdahException(
          ("Project \"%s\" was uploaded as version %s, but the server does not have what was"
                  + " sent:\n"
                  + "  - %s\n"
                  + "Another upload may have come between, or the server may be too old for this"
                  + " format. Upload again, perhaps as FlowFormat.V1.")
              .formatted(project, version, String.join("\n  - ", differences)));
    }
  }

  private List<String> differences(String project, FlowSpec flow) {
    Map<String, String> sent = new TreeMap<>();
    describe(flow, "", sent);
    Map<String, String> found = new TreeMap<>();
    Json.nodes(projects.graph(project, flow.name()))
        .forEach(
            (path, node) ->
                found.put(path, describe(node.getString("type"), Json.strings(node, "in"))));
    return Sets.union(sent.keySet(), found.keySet()).stream()
        .filter(path -> !Objects.equals(sent.get(path), found.get(path)))
        .map(
            path ->
                "job \"%s\" of flow \"%s\" is %s there, and %s here"
                    .formatted(
                        path,
                        flow.name(),
                        found.getOrDefault(path, "missing"),
                        sent.getOrDefault(path, "missing")))
        .toList();
  }

  private static void describe(FlowSpec flow, String prefix, Map<String, String> jobs) {
    for (JobSpec job : flow.specs()) {
      jobs.put(prefix + job.name(), describe(job.type(), job.dependencies()));
      Optional.ofNullable(job.inner())
          .ifPresent(inner -> describe(inner, prefix + job.name() + ":", jobs));
    }
  }

  private static String describe(String type, List<String> dependencies) {
    return type + " after " + new TreeSet<>(dependencies);
  }
}
