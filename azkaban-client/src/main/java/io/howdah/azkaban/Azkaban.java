package io.howdah.azkaban;

import io.howdah.CheckReport;
import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.OutcomeUnknownException;
import io.howdah.azkaban.internal.client.Executions;
import io.howdah.azkaban.internal.client.Projects;
import io.howdah.azkaban.internal.client.Schedules;
import io.howdah.azkaban.internal.client.Session;
import io.howdah.azkaban.internal.client.Uploads;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.internal.Checks;
import java.nio.file.Path;
import java.util.List;

/**
 * A client of an Azkaban server. Thread-safe.
 *
 * <p>It logs in as {@code howdah.user} with {@code howdah.azkaban.password} when it first needs to,
 * and again when its session has expired. Closing it leaves executions running.
 */
public final class Azkaban implements AutoCloseable {
  private final Session session;
  private final Projects projects;
  private final Schedules schedules;
  private final Uploads uploads;
  private final Executions executions;

  private Azkaban(ClusterConfig cluster) {
    session = new Session(cluster);
    projects = new Projects(session);
    schedules = new Schedules(session, projects);
    uploads = new Uploads(session, projects, schedules, cluster);
    executions = new Executions(session, projects, cluster);
  }

  /** Makes no call yet. */
  public static Azkaban connect(ClusterConfig cluster) {
    return new Azkaban(cluster);
  }

  /** Checks that the server answers, and that it takes the login. */
  public CheckReport check() {
    Checks checks = new Checks();
    checks.run("login", session::describeLogin);
    return checks;
  }

  /** Creates a project, and says whether it was new. */
  public boolean createProject(String name, String description) {
    return projects.create(name, description);
  }

  /** Deletes a project with its schedules, and says whether there was one. */
  public boolean deleteProject(String name) {
    return projects.delete(name);
  }

  /**
   * Uploads a project, which is created if need be. Then reads its flows back and compares them.
   *
   * @return the project's new version
   * @throws InvalidInputException if the upload would drop a flow that has a schedule
   */
  public int upload(AzkabanProject project) {
    return uploads.upload((ProjectSpec) project, false);
  }

  /** Like {@link #upload}, but lets the server drop the schedules of flows that are gone. */
  public int uploadDroppingSchedules(AzkabanProject project) {
    return uploads.upload((ProjectSpec) project, true);
  }

  /** Saves a project's latest zip. A file that is there is replaced once the new one is whole. */
  public void download(String project, Path zip) {
    projects.download(project, zip);
  }

  /** The names of a project's flows, sorted. */
  public List<String> flows(String project) {
    return projects.flows(project);
  }

  public AzkabanRun submit(String project, String flow) {
    return submit(project, flow, FlowOptions.defaults());
  }

  /**
   * Starts at most one execution.
   *
   * @throws OutcomeUnknownException if the reply was lost and the execution cannot be found
   */
  public AzkabanRun submit(String project, String flow, FlowOptions options) {
    return executions.submit(project, flow, options);
  }

  /** The run with this {@linkplain io.howdah.Run#id() id}. */
  public AzkabanRun attach(String id) {
    return executions.attach(id);
  }

  /** The execution with the number that Azkaban's pages show, whoever started it. */
  public AzkabanRun execution(int number) {
    return executions.byNumber(number);
  }

  public Schedule schedule(String project, String flow, String cron) {
    return schedule(project, flow, cron, FlowOptions.defaults());
  }

  /**
   * Schedules a flow, in place of any schedule that it has.
   *
   * @param cron in Quartz's syntax, which starts with the seconds, and in the server's time zone
   */
  public Schedule schedule(String project, String flow, String cron, FlowOptions options) {
    return schedules.set(project, flow, cron, options);
  }

  /** The schedules of a project's flows. */
  public List<Schedule> schedules(String project) {
    return schedules.of(project);
  }

  /** Removes a flow's schedule, and says whether it had one. */
  public boolean unschedule(String project, String flow) {
    return schedules.remove(project, flow);
  }

  @Override
  public void close() {
    executions.close();
    session.close();
  }
}
