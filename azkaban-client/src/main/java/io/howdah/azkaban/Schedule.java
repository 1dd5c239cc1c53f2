package io.howdah.azkaban;

import java.time.LocalDateTime;
import java.util.Map;

/** A flow's schedule on the server. Immutable. */
public interface Schedule {
  int id();

  String flow();

  /** In Quartz's syntax; empty for a schedule of the older kind, which has a period. */
  String cron();

  /** When the flow runs next, in the server's time zone. */
  LocalDateTime next();

  Map<String, String> parameters();
}
