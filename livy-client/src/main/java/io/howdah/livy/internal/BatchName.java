package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.Digests;
import io.howdah.internal.config.Keys;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A batch's name in Livy: the user's, and a token. Livy refuses a second batch of the same name,
 * which is all that it offers against starting one twice.
 *
 * @param byMaster whether its submitter's config named a standalone master, and so let it start a
 *     driver whose outcome only that master knows
 */
record BatchName(String given, boolean byMaster, String token) {
  static final int TOKEN_LENGTH = 20;

  private static final String PLAIN = "~";
  private static final String BY_MASTER = "~m";

  /** With an idempotency key, it is the same in every process. */
  static BatchName of(BatchSpec spec, ClusterConfig config, @Nullable String proxyUser) {
    return new BatchName(
        spec.name(),
        Keys.SPARK_WEB.find(config).isPresent(),
        spec.idempotencyKey()
            .map(
                key -> tokenOf(config.user() + "\n" + Objects.toString(proxyUser, "") + "\n" + key))
            .orElseGet(() -> Digests.random().substring(0, TOKEN_LENGTH)));
  }

  static String tokenOf(String text) {
    return Digests.of(text).substring(0, TOKEN_LENGTH);
  }

  /** Empty for a name that Howdah did not make. */
  static Optional<BatchName> parse(@Nullable String name) {
    if (name == null) {
      return Optional.empty();
    }
    int token = name.length() - TOKEN_LENGTH;
    String joint = name.startsWith(PLAIN, token - PLAIN.length()) ? PLAIN : BY_MASTER;
    if (!name.startsWith(joint, token - joint.length())) {
      return Optional.empty();
    }
    for (int i = token; i < name.length(); i++) {
      if (!HexFormat.isHexDigit(name.charAt(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(
        new BatchName(
            name.substring(0, token - joint.length()),
            joint.equals(BY_MASTER),
            name.substring(token)));
  }

  static String tagOf(String token) {
    return "howdah-" + token;
  }

  /** What YARN, and a standalone driver's command line, know the batch by. */
  String tag() {
    return tagOf(token);
  }

  @Override
  public String toString() {
    return given + (byMaster ? BY_MASTER : PLAIN) + token;
  }
}
