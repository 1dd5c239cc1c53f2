package io.howdah.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** An SVG of each ratio against its target, for the rows where Howdah must beat its peer. */
public final class Chart {
  private static final int WIDTH = 900;
  private static final int MARGIN = 16;
  private static final int AXIS_START = 400;
  private static final int AXIS_END = 760;
  private static final int TOP = 76;
  private static final int ROW = 38;
  private static final int BAR = 16;
  private static final String INK = "#1f2328";
  private static final String PALE = "#59636e";
  private static final String MET = "#2f6fb2";
  private static final String MISSED = "#d9822b";

  private final StringBuilder svg = new StringBuilder();
  private final List<Row> rows;
  private final double least;
  private final double most;

  private Chart(List<Row> rows) {
    this.rows = rows;
    least = rows.stream().anyMatch(row -> number(row.ratio()) < 1) ? 0.5 : 1;
    most =
        rows.stream()
            .mapToDouble(row -> Math.max(number(row.ratio()), number(row.target())))
            .reduce(10, Math::max);
  }

  /** Draws a {@code rows.tsv} again. The arguments are that file and the one to write. */
  public static void main(String[] args) throws IOException {
    Files.writeString(
        Path.of(args[1]),
        of(Files.readAllLines(Path.of(args[0])).stream().map(Row::parse).toList()));
  }

  static String of(List<Row> all) {
    return new Chart(
            all.stream()
                .filter(row -> row.target().matches("[\\d.]+x") && !row.ratio().isEmpty())
                .filter(row -> number(row.target()) > 1)
                .toList())
        .draw();
  }

  private String draw() {
    int bottom = TOP + ROW * rows.size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' font-family='Helvetica, Arial, sans-serif'>",
        WIDTH, bottom + MARGIN);
    box(0, 0, WIDTH, bottom + MARGIN, "#ffffff");
    text(MARGIN, 28, 16, INK, "start", "How many times faster Howdah is than its peer");
    text(
        MARGIN,
        46,
        12,
        PALE,
        "start",
        "Ratios of median times, on a logarithmic scale. The black mark is the target.");
    for (int tick : new int[] {1, 2, 5, 10, 20, 50, 100}) {
      if (tick <= most) {
        box(x(tick), TOP - 4, 1, bottom - TOP + 4, "#d1d9e0");
        text(x(tick), TOP - 10, 11, PALE, "middle", tick + "x");
      }
    }
    for (int i = 0; i < rows.size(); i++) {
      draw(rows.get(i), TOP + ROW * i);
    }
    return svg + "</svg>\n";
  }

  private void draw(Row row, int top) {
    boolean met = row.result().equals(Row.MET);
    double end = x(number(row.ratio()));
    text(MARGIN, top + 16, 13, INK, "start", row.work());
    text(MARGIN, top + 30, 11, PALE, "start", "against " + row.peer());
    box(Math.min(x(1), end), top + 11, Math.abs(end - x(1)), BAR, met ? MET : MISSED);
    box(x(number(row.target())) - 1, top + 6, 3, BAR + 10, INK);
    text(AXIS_END + MARGIN, top + 16, 13, INK, "start", row.ratio());
    text(
        AXIS_END + MARGIN,
        top + 30,
        11,
        PALE,
        "start",
        "target " + row.target() + ", " + row.result().toLowerCase(Locale.ROOT));
  }

  private double x(double ratio) {
    double share = Math.log(Math.max(ratio, least) / least) / Math.log(most / least);
    return AXIS_START + share * (AXIS_END - AXIS_START);
  }

  private void box(double x, int y, double width, int height, String colour) {
    add("<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>", x, y, width, height, colour);
  }

  private void text(double x, int y, int size, String colour, String anchor, String words) {
    add(
        "<text x='%.1f' y='%d' font-size='%d' fill='%s' text-anchor='%s'>%s</text>",
        x,
        y,
        size,
        colour,
        anchor,
        words.replace("`", "").replace("&", "&amp;").replace("<", "&lt;"));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private static double number(String ratio) {
    return Double.parseDouble(ratio.replace("x", ""));
  }
}
