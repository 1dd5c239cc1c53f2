package io.howdah.internal.pack;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.internal.config.Keys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's inclusions and exclusions, over the files that stay behind by default. */
final class Selection {
  private static final Pattern PRIVATE =
      Pattern.compile(
          "(?i)(.*/)?([^/]*-site\\.xml|ssl-(client|server)\\.xml|howdah[^/]*\\.properties|krb5[^/]*\\.(conf|ini)|krb5cc[^/]*"
              + "|[^/]*jaas[^/]*\\.(conf|config|cfg|properties)|[^/]*\\.(jaas|keytab|kt|jceks|ppk)|id_(rsa|dsa|ecdsa|ed25519)|credentials(\\.\\w+)?|\\.env(\\.\\w+)?|\\.netrc)"
              + "|(.*/)?\\.(git|ssh|aws|idea)/.*"
              + "|(config/)?(application[^/]*|bootstrap(-[^/]*)?\\.(properties|ya?ml))");
  private static final Pattern KEY_STORE =
      Pattern.compile(
          "(?i).*(\\.(jks|p12|pfx|pkcs12|bks|keystore|truststore|pem|key))|(.*/)?(key|trust)store");

  private final List<Pattern> included;
  private final List<Pattern> excluded;
  private final Set<Pattern> unmatched;

  Selection(Packaging packaging, ClusterConfig config) {
    List<Pattern> named = globs(packaging.includedPatterns());
    unmatched = new LinkedHashSet<>(named);
    // The config's patterns serve many jobs, so it is no mistake if one matches nothing here.
    included =
        Stream.concat(named.stream(), globs(Keys.SHIP_INCLUDE.list(config)).stream()).toList();
    excluded =
        Stream.concat(
                globs(packaging.excludedPatterns()).stream(),
                globs(Keys.SHIP_EXCLUDE.list(config)).stream())
            .toList();
  }

  boolean includes(String name) {
    List<Pattern> matching =
        included.stream().filter(glob -> glob.matcher(name).matches()).toList();
    matching.forEach(unmatched::remove);
    return !matching.isEmpty();
  }

  boolean excludes(String name) {
    return excluded.stream().anyMatch(glob -> glob.matcher(name).matches());
  }

  /** Why a file of a part that is shipped stays behind, if it does. */
  Optional<String> whyItStays(Part part, String entry) {
    if (included.isEmpty() && excluded.isEmpty() && entry.endsWith(".class")) {
      return Optional.empty();
    }
    boolean named = includes(entry);
    if (excludes(entry)) {
      return Optional.of("you excluded it");
    }
    boolean isPrivate =
        !entry.endsWith(".class")
            && (PRIVATE.matcher(entry).matches() || KEY_STORE.matcher(entry).matches());
    return isPrivate && !named && !isLibrarysOwn(part, entry)
        ? Optional.of("it looks like a site file or a credential; include it by name to ship it")
        : Optional.empty();
  }

  /**
   * Published libraries keep certificates and data under such names, and break without them. In a
   * jar that was built here, such as a sibling module's, a key store is the user's.
   */
  private static boolean isLibrarysOwn(Part part, String entry) {
    if (part.role() != Role.USERS) {
      return true;
    }
    String place = Catalog.placeOf(entry);
    boolean builtHere =
        part.archive()
            .path()
            .toString()
            .matches(".*([/\\\\](target|libs)[/\\\\][^/\\\\]+|SNAPSHOT\\.jar)");
    return part.isLibrary()
        && !builtHere
        && place.endsWith("/")
        && !entry.matches("(?i).*\\.(keytab|jceks)")
        && part.archive().outline().classPlaces().stream()
            .anyMatch(home -> home.endsWith("/") && place.startsWith(home));
  }

  /** The inclusions that have matched nothing. */
  List<String> unmatched() {
    return unmatched.stream()
        .map(glob -> glob.pattern().replace("\\E.*\\Q", "*").replaceAll("^\\\\Q|\\\\E$", ""))
        .toList();
  }

  private static List<Pattern> globs(List<String> patterns) {
    return patterns.stream()
        .map(glob -> Pattern.compile(Pattern.quote(glob).replace("*", "\\E.*\\Q")))
        .toList();
  }
}
