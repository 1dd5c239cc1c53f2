package io.howdah.azkaban.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSONObject;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.write.AtomicFiles;
import io.howdah.internal.Problems;
import io.howdah.internal.http.Http.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** The calls on projects, but for the upload. */
public final class Projects {
  static final String MANAGER = "/manager";

  private static final Pattern NAME = Pattern.compile("[a-zA-Z][\\w|-]{0,63}");
  private static final Pattern FAILURE =
      Pattern.compile("azkaban\\.failure\\.message=\"?([^\";]*)");
  private static final int LARGEST_PAGE = 1 << 20;

  private final Session session;

  /** A project as the server has it, with its flows sorted. */
  record Listing(int id, List<String> flows) {}

  public Projects(Session session) {
    this.session = session;
  }

  public List<String> flows(String project) {
    return listing(project).flows();
  }

  Listing listing(String project) {
    JSONObject reply =
        session.get(
            "list the flows of project \"" + project + "\"",
            MANAGER,
            Map.of("ajax", "fetchprojectflows", "project", project));
    return new Listing(
        reply.getIntValue("projectId"),
        Json.objects(reply, "flows").stream()
            .map(flow -> flow.getString("flowId"))
            .sorted()
            .toList());
  }

  Optional<Listing> find(String project) {
    try {
      return Optional.of(listing(project));
    } catch (Refusal e) {
      if (e.says("doesn't exist")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** The project, which must have this flow. */
  Listing withFlow(String project, String flow) {
    Listing listing = listing(project);
    Names.find("Project \"" + project + "\"", "flow", flow, listing.flows(), name -> name);
    return listing;
  }

  /** A flow's jobs, as nodes that may hold nodes. */
  JSONObject graph(String project, String flow) {
    return session.get(
        "read flow \"" + flow + "\"",
        MANAGER,
        Map.of("ajax", "fetchflowgraph", "project", project, "flow", flow));
  }

  public boolean create(String name, String description) {
    Problems problems = new Problems("Project \"" + name + "\"");
    problems.addIf(
        !NAME.matcher(name).matches(),
        "Azkaban takes a name of up to 64 letters, digits, - and _ that starts with a letter."
            + " Rename it, as with toBuilder().name(...).");
    problems.addIf(description.isBlank(), "Azkaban needs a description.");
    problems.throwIfAny();
    try {
      session.post(
          "create project \"" + name + "\"",
          MANAGER,
          Map.of("action", "create", "name", name, "description", description));
      return true;
    } catch (Refusal e) {
      if (e.says("already exists")) {
        return false;
      }
      throw e;
    }
  }

  /** The server answers with a redirect whatever happened, so the project is looked for again. */
  public boolean delete(String name) {
    if (find(name).isEmpty()) {
      return false;
    }
    Reply reply = page(name, "delete", null);
    if (find(name).isPresent()) {
      throw refusal("delete project \"" + name + "\"", reply);
    }
    return true;
  }

  public void download(String name, Path zip) {
    AtomicFiles.replace(
        zip,
        partial -> {
          Reply reply = page(name, "download", partial);
          if (!Files.exists(partial)) {
            throw refusal("download project \"" + name + "\"", reply);
          }
          // The server ends its reply in good order even when it fails halfway.
          new ZipFile(partial.toFile(), StandardCharsets.ISO_8859_1).close();
        });
  }

  private Reply page(String project, String verb, @Nullable Path zip) {
    return session.send(
        // With OAuth, an expired session would otherwise be sent on to the provider.
        () ->
            new HttpGet(
                session.url(MANAGER, Map.of("project", project, verb, true, "nooauth", true))),
        (http, request) -> http.send(request, response -> read(response, zip)));
  }

  /** Saves a zip. Of any other reply it keeps the page, or the failure that a cookie tells of. */
  private static Reply read(ClassicHttpResponse response, @Nullable Path zip) throws IOException {
    HttpEntity entity = response.getEntity();
    String body = "";
    if (entity != null
        && zip != null
        && response.getCode() == 200
        && String.valueOf(entity.getContentType()).contains("zip")) {
      Files.copy(entity.getContent(), zip);
    } else if (entity != null) {
      body = new String(entity.getContent().readNBytes(LARGEST_PAGE), UTF_8);
    }
    String cookies =
        Stream.of(response.getHeaders("Set-Cookie"))
            .map(Header::getValue)
            .collect(Collectors.joining(";"));
    return new Reply(response.getCode(), Map.of("set-cookie", cookies), body);
  }

  private static Refusal refusal(String action, Reply reply) {
    Matcher message = FAILURE.matcher(reply.headers().getOrDefault("set-cookie", ""));
    return Refusal.of(action, message.find() ? message.group(1) : "HTTP " + reply.status());
  }
}
