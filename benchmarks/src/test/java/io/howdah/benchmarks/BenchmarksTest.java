package io.howdah.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarksTest {
  private final List<Row> rows = new ArrayList<>();
  private final Report report = new Report(rows::add);

  /** Prints noise, and gives a row for each of its parts. One of them then fails. */
  public static final class Scripted implements Suite {
    @Override
    public void run(Report report, Predicate<String> wanted) throws Exception {
      System.err.print("noise with no line end");
      if (wanted.test("breaks")) {
        report.par("a plain call", 0, 1, side("Howdah", 10, 1), side("upstream", 10, 1));
        throw new IllegalStateException("The server went away");
      }
      if (wanted.test("works")) {
        report.compare(
            "a < b", 0, 1, side("Howdah", 10, 1), new Report.Peer(side("R&D", 30, 1), 4));
      }
    }
  }

  @Test
  void keepsAllRowsWhenASuiteFailsAndDrawsTheHeadlines(@TempDir Path results) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> failures =
        new Benchmarks(results, new PrintStream(out, true, UTF_8))
            .run(List.of(part("breaks"), part("works"), part("wroks")));

    assertThat(out.toString(UTF_8).lines().skip(2))
        .containsExactly(
            "| a plain call | 10 ms (10-10) | upstream | 10 ms (10-10) | 1.00x | 0.9x | MET |",
            "| the rest of breaks |  |  |  |  |  | FAILED |",
            "| a < b | 10 ms (10-10) | R&D | 30 ms (30-30) | 3.00x | 4x | MISSED |",
            "| the rest of wroks |  |  |  |  |  | FAILED |");
    assertThat(failures).hasSize(2);
    assertThat(failures.get(0)).contains("The server went away");
    assertThat(failures.get(1)).contains("There is no part wroks. Choose from [breaks, works]");

    Path again = results.resolve("again.svg");
    Chart.main(new String[] {results.resolve("rows.tsv").toString(), again.toString()});
    assertThat(Files.readString(again)).isEqualTo(Files.readString(results.resolve("chart.svg")));
    assertThat(
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(again.toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("a < b", "against R&D", "3.00x", "target 4x, missed")
        .doesNotContain("a plain call");
  }

  @Test
  void refusesSidesThatDisagree() {
    assertThatThrownBy(() -> report.par("sum", 0, 1, side("Howdah", 1, 4), side("peer", 1, 5)))
        .hasMessage("The sides of \"sum\" disagree: {Howdah=4, peer=5}");
  }

  @Test
  void neverRoundsAMissUpToItsTarget() throws Exception {
    report.par("sum", 0, 1, side("Howdah", 1000, 1), side("peer", 899, 1));
    assertThat(rows.get(0).markdown()).endsWith("| 0.89x | 0.9x | MISSED |");
  }

  @Test
  void missesWhenTimeOrMemoryOutgrowsTheInput() throws Exception {
    report.tenfold("linear", 5, size -> new Report.Cost(size, size, "peer", size));
    report.tenfold("slow", 5, size -> new Report.Cost(size * size, size, "peer", size));
    report.tenfold("hungry", 5, size -> new Report.Cost(size, size * size, "peer", size));
    assertThat(rows).extracting(Row::result).containsExactly("MET", "MISSED", "MISSED");
  }

  private static Benchmarks.Choice part(String name) {
    return new Benchmarks.Choice(name, List.of(Scripted.class.getName(), name));
  }

  private static Side side(String name, int millis, int result) {
    return new Side(name, () -> new Side.Sample(Duration.ofMillis(millis), result));
  }
}
