package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Key;
import io.howdah.testkit.MiniService;
import java.util.Map;
import java.util.TreeMap;

/** The users of {@link MiniService#PASSWORDS}. */
final class Accounts {
  private final Map<String, String> passwords = new TreeMap<>();

  Accounts(Plan plan) {
    if (plan.has(MiniService.PASSWORDS)) {
      passwords.put(Site.USER, Site.USER + "-password");
      plan.settingsOf(MiniService.PASSWORDS)
          .forEach((user, word) -> passwords.put(user, word.strip()));
    }
    Problems problems = new Problems("The mini cluster");
    passwords.forEach(
        (user, password) ->
            problems.addIf(
                !user.matches("[\\w.-]+") || password.isEmpty(),
                "the account \""
                    + user
                    + "\" needs a password, and a name of A-Z, a-z, 0-9, dot, _ and -."));
    problems.throwIfAny();
  }

  /** By user; empty if the cluster has no passwords. */
  Map<String, String> passwords() {
    return passwords;
  }

  /** Sets the key to the password of the config's user, who may have none. */
  void describeTo(ClusterConfig.Builder config, Key key) {
    config.set(key.name(), passwords.getOrDefault(config.build().user(), ""));
  }
}
