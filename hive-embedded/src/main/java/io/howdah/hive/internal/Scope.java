package io.howdah.hive.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;

/** Variables and settings that last for one script. Closing it brings back what was there. */
final class Scope implements AutoCloseable {
  private final EmbeddedState state;
  private final Map<String, String> variables;
  private final HiveConf settings;
  private final Set<String> ownVariables;
  private final Set<String> ownSettings;

  private Scope(EmbeddedState state, Set<String> ownVariables, Set<String> ownSettings) {
    this.state = state;
    this.ownVariables = new HashSet<>(ownVariables);
    this.ownSettings = new HashSet<>(ownSettings);
    this.variables = new HashMap<>(state.getHiveVariables());
    this.settings = new HiveConf(state.getConf());
  }

  static Scope of(
      EmbeddedState state, Map<String, String> hivevars, Map<String, String> hiveconfs) {
    Scope scope = new Scope(state, hivevars.keySet(), hiveconfs.keySet());
    state.getHiveVariables().putAll(hivevars);
    hiveconfs.forEach(state.getConf()::set);
    return scope;
  }

  /** Has closing also undo what the script's own SETs did. */
  void takeInAllChanges() {
    ownVariables.addAll(state.getHiveVariables().keySet());
    state
        .getConf()
        .forEach(
            setting -> {
              String key = setting.getKey();
              if (!setting.getValue().equals(settings.getRaw(key))) {
                ownSettings.add(key);
              }
            });
  }

  @Override
  public void close() {
    ownVariables.forEach(
        name -> state.getHiveVariables().compute(name, (key, now) -> variables.get(key)));
    ownSettings.forEach(key -> restore(key, settings, state.getConf()));
  }

  static void restore(String key, HiveConf from, HiveConf to) {
    String value = from.getRaw(key);
    if (value == null) {
      to.unset(key);
    } else {
      to.set(key, value, HiveSettings.source(from, key));
    }
  }
}
