package io.howdah.livy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.InvalidInputException;
import io.howdah.Run;
import io.howdah.RunState;
import io.howdah.RunStatus;
import io.howdah.UnreachableException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers that are not Livy or are broken, and the replies of Livy 0.8 and 0.9. */
class BadRepliesTest {
  private static final LivyBatch BATCH = LivyBatch.builder().file("hdfs:///etl.jar").build();
  private static final String NO_BATCHES = "{\"from\":0,\"total\":0,\"sessions\":[]}";
  private static final String ID = "livy-7-0123456789abcdef0123";

  private final Gateway server = new Gateway();
  private final Livy livy = server.connect("1s");

  @AfterEach
  void close() {
    livy.close();
    server.close();
  }

  private static String view(String state) {
    return "{\"id\":7,\"name\":\"ETL~0123456789abcdef0123\",\"owner\":null,\"proxyUser\":null,\"state\":\""
        + state
        + "\",\"appId\":\"spark-5f2c\",\"appInfo\":{\"driverLogUrl\":null,\"sparkUiUrl\":\"http://ui.invalid/\",\"executorLogUrls\":null},\"log\":[\"stdout: \",null]}";
  }

  @Test
  void aUrlWithNoSchemeOrNoneAtAllNamesTheKey() {
    assertThatThrownBy(() -> Livy.connect(ClusterConfig.builder().livy("master:8998").build()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("howdah.livy", "http://master:8998");
    assertThatThrownBy(() -> Livy.connect(ClusterConfig.builder().build()))
        .hasMessageContaining("howdah.livy is not set");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | <html><head><style>p{}</style><title>Welcome to nginx</title></head></html> | not Livy.*HTTP 200 Welcome to nginx
          200 | {"cluster_name":"elasticsearch"} | not Livy.*elasticsearch
          200 | [1,2] | not Livy
          404 | <h1>Not Found</h1> | not Livy.*HTTP 404 Not Found.*howdah.livy
          404 | {"msg":"no such route"} | not Livy
          401 | <h2>Authentication required</h2> | demands a login
          403 | {} | does not let tester
          302 | moved | redirects
          503 | <h1>Service Unavailable</h1> | answered HTTP 503 Service Unavailable
          """)
  void anotherServersReplyIsOneClearError(int status, String body, String message) {
    server.on(call -> call.answer(status, body));

    for (Runnable call :
        List.<Runnable>of(() -> livy.submit(BATCH), livy::batches, livy.attach(ID)::status)) {
      assertThatThrownBy(call::run)
          .isInstanceOf(HowdahException.class)
          .hasMessageMatching("(?s).*" + message + ".*");
    }
    assertThat(livy.check().failed().get("Livy")).asString().containsPattern("(?s)" + message);
    assertThat(server.requests).noneMatch(request -> request.startsWith("POST"));
  }

  @Test
  void aServerThatIsDownIsUnreachableAndNoDoubtRemains() {
    server.on(call -> call.answer(200, call.isPost() ? view("starting") : NO_BATCHES));
    livy.submit(BATCH);
    server.close();

    assertThatThrownBy(() -> livy.submit(BATCH))
        .isInstanceOf(UnreachableException.class)
        .hasMessageContainingAll("No answer from Livy", "howdah.livy");
    assertThatThrownBy(livy.attach(ID)::await)
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("It may still be running");
  }

  @Test
  void aReplyThatIsCutAnywhereIsAnOutage() {
    String whole = view("success");
    LivyRun run = livy.attach(ID);
    for (int length = 0; length < whole.length(); length++) {
      String part = whole.substring(0, length);
      server.on(call -> call.answer(200, part));
      assertThatThrownBy(run::status, part).isInstanceOf(UnreachableException.class);
    }
    String list =
        "{\"from\":0,\"total\":1,\"sessions\":[{\"id\":7,\"new\":[{}],\"state\":\"dead\"}]}";
    for (int length = 1; length < list.length(); length++) {
      String part = list.substring(0, length);
      server.on(call -> call.answer(200, part));
      assertThatThrownBy(livy::batches, part).isInstanceOf(UnreachableException.class);
    }
    server.on(call -> call.answer(200, list));
    assertThat(livy.batches()).hasSize(1);
  }

  @Test
  void aReplyThatStallsOrTricklesEndsAtTheTimeout() {
    server.on(Gateway.Call::stall);
    assertThatThrownBy(livy::batches).isInstanceOf(UnreachableException.class);

    server.on(
        call -> {
          call.exchange.sendResponseHeaders(200, 0);
          OutputStream body = call.exchange.getResponseBody();
          await()
              .forever()
              .pollInSameThread()
              .until(
                  () -> {
                    body.write(' ');
                    body.flush();
                    return false;
                  });
        });
    assertThatThrownBy(livy::batches)
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("howdah.timeout");
  }

  @ParameterizedTest
  @CsvSource({
    "not_started,QUEUED",
    "starting,QUEUED",
    "recovering,QUEUED",
    "idle,RUNNING",
    "running,RUNNING",
    "busy,RUNNING",
    "shutting_down,RUNNING",
    "error,FAILED",
    "dead,FAILED",
    "killed,CANCELLED",
    "success,SUCCEEDED"
  })
  void readsEveryStateInTheRepliesOfLivy09(String word, RunState state) {
    server.on(call -> call.answer(200, view(word)));
    LivyRun run = livy.attach(ID);

    assertThat(run.status().state()).isEqualTo(state);
    assertThat(run.status().systemState()).isEqualTo(word);
    assertThat(run.applicationId()).hasValue("spark-5f2c");
    assertThat(run.status().trackingUrl())
        .isEqualTo(run.sparkUiUrl())
        .hasValue("http://ui.invalid/");
  }

  @Test
  void anUnknownStateIsWaitedOutOrNamed() {
    server.on(call -> call.answer(200, view("hibernating")));
    LivyRun run = livy.attach(ID);

    assertThat(run.status().state()).isEqualTo(RunState.RUNNING);
    assertThatThrownBy(run::await)
        .hasMessageContaining("\"hibernating\", a state that Howdah does not know");

    server.on(call -> call.answer(200, view("success")));
    assertThat(run.await().state()).isEqualTo(RunState.SUCCEEDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          400 | {"msg":"Rejected, Reason: Blacklisted configuration values in session config: spark.submit.deployMode"} | livy.server.session.allow-custom-classpath
          400 | {"msg":"Rejected, Reason: requirement failed: Local path /etl.jar cannot be added to user sessions."} | livy.file.local-dir-whitelist
          400 | {"msg":"Rejected, Reason: something new"} | Evidence: something new
          400 | "Unrecognized field queue" | Evidence: Unrecognized field queue
          500 | "java.io.IOException: Cannot run program spark-submit" | SPARK_HOME
          """)
  void explainsTheRefusalsOfLivy08And09(int status, String body, String message) {
    server.on(
        call -> {
          if (call.isPost()) {
            call.answer(status, body);
          } else {
            call.answer(
                call.path.startsWith("/batches?") ? 200 : 404,
                call.path.startsWith("/batches?")
                    ? NO_BATCHES
                    : "{\"msg\":\"Session 'x' not found.\"}");
          }
        });

    assertThatThrownBy(() -> livy.submit(BATCH))
        .isExactlyInstanceOf(HowdahException.class)
        .hasMessageContaining(message);
    assertThat(server.requests).containsOnlyOnce("POST /batches");
  }

  @Test
  void aNumberIsNoId() {
    assertThatThrownBy(() -> livy.attach("7"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("attach(int)");
  }

  @Test
  void manyRunsShareOneOutageAndFallBackIfOnlyTheListFails() {
    List<LivyRun> runs = Collections.nCopies(40, ID).stream().map(livy::attach).toList();
    server.on(call -> call.answer(503, ""));
    assertThatThrownBy(() -> livy.statuses(runs)).isInstanceOf(UnreachableException.class);

    server.requests.clear();
    List<CompletableFuture<RunStatus>> ends = runs.stream().map(Run::completion).toList();
    assertThat(ends).allSatisfy(end -> assertThat(end).failsWithin(Duration.ofMinutes(1)));
    assertThat(server.requests)
        .filteredOn("GET /batches/7"::equals)
        .hasSizeLessThan(10 * runs.size());

    server.on(
        call ->
            call.answer(
                call.path.contains("size=2000") ? 504 : 200,
                call.path.contains("size=0") ? NO_BATCHES : view("success")));
    assertThat(livy.statuses(runs)).allMatch(status -> status.state() == RunState.SUCCEEDED);
  }

  @Test
  void aClosedClientSaysSoButAClosedViewLeavesItOpen() {
    server.on(call -> call.answer(200, NO_BATCHES));
    livy.as("alice").close();
    assertThat(livy.batches()).isEmpty();

    livy.close();
    assertThatThrownBy(livy::batches)
        .isInstanceOf(HowdahException.class)
        .hasMessageContaining("closed");
    assertThatThrownBy(() -> livy.submit(BATCH)).hasMessageContaining("nothing was submitted");
  }
}
