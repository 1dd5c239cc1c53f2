package io.howdah;

import java.util.List;
import java.util.Map;

/** What goes to the cluster with a job, and what stays behind. Immutable. */
public interface Shipment {
  /** The classes and resources in the job's own jar, sorted. */
  List<String> entries();

  /** The file names of the libraries, in classpath order. */
  List<String> libraries();

  /** Each library or resource that stays behind, with the reason. */
  Map<String, String> leftBehind();
}
