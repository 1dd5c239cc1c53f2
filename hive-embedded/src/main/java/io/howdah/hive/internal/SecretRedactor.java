package io.howdah.hive.internal;

import org.apache.hadoop.hive.ql.hooks.Redactor;

/** Gives Hive the text of a query for its log, its job's name and its job's settings. */
public final class SecretRedactor extends Redactor {
  @Override
  public String redactQuery(String query) {
    return EmbeddedState.current().map(state -> state.execution().mask(query)).orElse(query);
  }
}
