package io.howdah.internal.config;

import io.howdah.ClusterConfig;
import io.howdah.internal.Problems;
import io.howdah.internal.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The keys of one HTTP server: its URL, and what logs in to it. */
public record WebKeys(Key url, Key password, Key token) {
  public static final List<WebKeys> ALL =
      List.of(
          new WebKeys(Keys.LIVY, Keys.LIVY_PASSWORD, Keys.LIVY_TOKEN),
          new WebKeys(Keys.WEBHDFS, Keys.WEBHDFS_PASSWORD, Keys.WEBHDFS_TOKEN),
          new WebKeys(Keys.YARN_WEB, Keys.YARN_WEB_PASSWORD, Keys.YARN_WEB_TOKEN),
          new WebKeys(Keys.SPARK_WEB, Keys.SPARK_WEB_PASSWORD, Keys.SPARK_WEB_TOKEN),
          new WebKeys(Keys.AZKABAN, Keys.AZKABAN_PASSWORD, Keys.AZKABAN_TOKEN));

  /** Whether the password is for the server's own form, and the token for a gateway before it. */
  public boolean hasLoginForm() {
    return url.equals(Keys.AZKABAN);
  }

  /** Only the keys that are read for each request may come from a supplier. */
  public static void check(ClusterConfig config, Set<String> supplied, Problems problems) {
    List<String> rotating = new ArrayList<>();
    for (WebKeys keys : ALL) {
      rotating.addAll(List.of(keys.password.name(), keys.token.name()));
      problems.addIf(
          !keys.hasLoginForm() && keys.password.isSet(config) && keys.token.isSet(config),
          keys.password.name()
              + " and "
              + keys.token.name()
              + " are two ways to log in. Unset one.");
    }
    rotating.add(Keys.PROXY_PASSWORD.name());
    for (String key : supplied) {
      problems.addIf(
          !rotating.contains(key),
          "The key "
              + Secrets.mask(key)
              + " cannot come from a supplier. These can: "
              + rotating
              + ".");
    }
  }
}
