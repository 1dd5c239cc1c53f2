package io.howdah.internal.run;

import io.howdah.ProgressListener;
import io.howdah.RunStatus;
import java.io.PrintStream;
import java.util.Locale;

/** Draws a run's progress on one line, and ends the line with the run. */
public final class ProgressBar implements ProgressListener {
  private static final int WIDTH = 30;

  private final PrintStream out;
  private String drawn = "";

  public ProgressBar(PrintStream out) {
    this.out = out;
  }

  @Override
  public synchronized void onProgress(RunStatus status) {
    double done = status.progress().orElse(0);
    int filled = (int) (done * WIDTH);
    String percent =
        status.progress().isPresent()
            ? String.format(Locale.ROOT, "%3d%% ", (int) (done * 100))
            : "";
    String line =
        status.title()
            + " ["
            + "#".repeat(filled)
            + "-".repeat(WIDTH - filled)
            + "] "
            + percent
            + status.state();
    if (!line.equals(drawn)) {
      out.print("\r" + line + " ".repeat(Math.max(0, drawn.length() - line.length())));
      drawn = line;
    }
    if (status.state().isFinal()) {
      out.println();
      drawn = "";
    }
    out.flush();
  }
}
