package io.howdah.azkaban;

/** One thing that is wrong with a project, and where. Immutable. */
public interface ProjectProblem {
  /** Whether Azkaban would refuse this, or drop it in silence. Anything else is a warning. */
  boolean isError();

  /** The path in the project or, for what was written in Java, the name of the source file. */
  String file();

  /** From 1, or 0 if the problem is with the file as a whole. */
  int line();

  /** What is wrong, and what to change. */
  String message();
}
