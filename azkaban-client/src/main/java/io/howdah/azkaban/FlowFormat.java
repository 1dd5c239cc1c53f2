package io.howdah.azkaban;

/** The two ways in which Azkaban takes a project. */
public enum FlowFormat {
  /** Flow 1.0: a {@code .job} file for each job. Every server reads it. */
  V1,
  /** Flow 2.0: a YAML {@code .flow} file for each flow. It adds conditions and triggers. */
  V2
}
