package io.howdah.azkaban.internal.client;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.HowdahException;
import io.howdah.azkaban.FlowOptions;
import io.howdah.azkaban.Schedule;
import io.howdah.internal.Problems;
import io.howdah.internal.Threads;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The calls on schedules. A flow has at most one. */
public final class Schedules {
  private static final String PATH = "/schedule";
  private static final int WIDTH = 8;

  private final Session session;
  private final Projects projects;

  private record Entry(
      int id, String flow, String cron, LocalDateTime next, Map<String, String> parameters)
      implements Schedule {
    /** Without the parameters, which may hold secrets. */
    @Override
    public String toString() {
      return flow + " at " + cron;
    }
  }

  public Schedules(Session session, Projects projects) {
    this.session = session;
    this.projects = projects;
  }

  public Schedule set(String project, String flow, String cron, FlowOptions options) {
    Problems problems = new Problems("The schedule of flow \"" + flow + "\"");
    int fields = cron.strip().split("\\s+").length;
    problems.addIf(
        fields < 6 || fields > 7,
        "\""
            + cron
            + "\" is not in Quartz's syntax, which starts with the seconds and has a ? for one of"
            + " the days, as in 0 30 2 ? * *.");
    problems.addIf(
        options.idempotencyKey().isPresent(),
        "an idempotency key names one run, and a schedule starts many. Leave it out.");
    problems.throwIfAny();
    Projects.Listing listing = projects.withFlow(project, flow);
    Map<String, Object> form = OptionFields.of(options, project, flow, projects);
    form.putAll(
        Map.of(
            "ajax",
            "scheduleCronFlow",
            "projectName",
            project,
            "flow",
            flow,
            "cronExpression",
            cron.strip()));
    String action = "schedule flow \"" + flow + "\"";
    try {
      session.post(action, PATH, form);
    } catch (Refusal e) {
      // ScheduleServlet notes this error, and carries on.
      throw e.says("ExecutionOptions is invalid")
          ? new HowdahException(
              "The server has scheduled flow \""
                  + flow
                  + "\" with options that it calls invalid. Schedule it again with others, or unschedule it. "
                  + e.getMessage(),
              e)
          : e;
    }
    return find(listing, flow)
        .orElseThrow(
            () ->
                Refusal.of(
                    action,
                    "The server has no schedule for it afterwards. Does the expression lie in the"
                        + " past?"));
  }

  public List<Schedule> of(String project) {
    Projects.Listing listing = projects.listing(project);
    return of(listing, listing.flows());
  }

  List<Schedule> of(Projects.Listing project, List<String> flows) {
    return Threads.map("azkaban-schedules", WIDTH, flows, flow -> find(project, flow)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  public boolean remove(String project, String flow) {
    Optional<Schedule> schedule = find(projects.withFlow(project, flow), flow);
    schedule.ifPresent(
        found ->
            session.post(
                "unschedule flow \"" + flow + "\"",
                PATH,
                Map.of("action", "removeSched", "scheduleId", found.id())));
    return schedule.isPresent();
  }

  private Optional<Schedule> find(Projects.Listing project, String flow) {
    JSONObject reply =
        session.get(
            "read the schedule of flow \"" + flow + "\"",
            PATH,
            Map.of("ajax", "fetchSchedule", "projectId", project.id(), "flowId", flow));
    return Optional.ofNullable(reply.getJSONObject("schedule"))
        .map(
            schedule ->
                new Entry(
                    schedule.getIntValue("scheduleId"),
                    flow,
                    Objects.toString(schedule.getString("cronExpression"), ""),
                    time(schedule.getString("nextExecTime")),
                    Collections.unmodifiableMap(
                        Json.texts(schedule.getJSONObject("executionOptions"), "flowParameters"))));
  }

  /** The server writes a dash for a time that never comes. */
  private static LocalDateTime time(String text) {
    return text.equals("-") ? LocalDateTime.MAX : LocalDateTime.parse(text.replace(' ', 'T'));
  }
}
