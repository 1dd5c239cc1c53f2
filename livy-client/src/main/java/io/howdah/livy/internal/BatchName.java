package io.howdah.livy.internal;

import io.howdah.internal.Digests;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A batch's name in Livy: the user's, and a token. Livy refuses a second batch of the same name,
 * which is all that it offers against starting one twice.
 */
record BatchName(String given, String token) {
  static final int TOKEN_LENGTH = 20;

  static BatchName unique(String given) {
    return new BatchName(given, tokenOf(Digests.random()));
  }

  /** The same in every process. */
  static BatchName forKey(String given, String user, @Nullable String proxyUser, String key) {
    return new BatchName(
        given, tokenOf(user + "\n" + Objects.toString(proxyUser, "") + "\n" + key));
  }

  static String tokenOf(String text) {
    return Digests.of(text).substring(0, TOKEN_LENGTH);
  }

  /** Empty for a name that Howdah did not make. */
  static Optional<BatchName> parse(@Nullable String name) {
    int tilde = name == null ? -1 : name.length() - TOKEN_LENGTH - 1;
    if (name == null || tilde < 0 || name.charAt(tilde) != '~') {
      return Optional.empty();
    }
    for (int i = tilde + 1; i < name.length(); i++) {
      if (!HexFormat.isHexDigit(name.charAt(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(new BatchName(name.substring(0, tilde), name.substring(tilde + 1)));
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
    return given + "~" + token;
  }
}
