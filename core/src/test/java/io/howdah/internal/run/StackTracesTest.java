package io.howdah.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StackTracesTest {
  @Test
  void findsTheRootCauseAndTheUsersLine() {
    String log =
        """
        12:00 WARN noise: java.io.IOException: harmless
        \tat org.apache.hadoop.ipc.Client.call(Client.java:1)
        12:01 WARN Exception running child : java.lang.RuntimeException: wrapped
        \tat org.apache.hadoop.mapred.MapTask.run(MapTask.java:2)
        Caused by: java.lang.NumberFormatException: For input
        string: "x"
        \tat java.base/java.lang.Integer.parseInt(Integer.java:3)
        \tat com.example.Parse.map(Parse.java:17)
        \t... 4 more
        """;

    assertThat(StackTraces.find(log).orElseThrow())
        .hasToString(
            "java.lang.NumberFormatException: For input\nstring: \"x\"\nat com.example.Parse.map(Parse.java:17)");
    assertThat(
            StackTraces.find(
                    "a.Outer: x\n\tat com.example.A.run(A.java:1)\nCaused by: a.Root: y\n\t... 3 more")
                .orElseThrow())
        .hasToString("a.Root: y\nat com.example.A.run(A.java:1)");
    assertThat(StackTraces.find("no trace here")).isEmpty();
  }
}
