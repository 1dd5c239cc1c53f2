package io.howdah.livy.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import io.howdah.internal.config.SiteFiles;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where HDFS and YARN answer HTTP: by Howdah's keys, or else by Hadoop's own, in the config or its
 * site files. A highly available service has several addresses, and one that is not named has none.
 */
final class WebAddresses {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([\\w.-]+)}");
  private static final Pattern ADDRESS = Pattern.compile("(?:\\w+://)?(.*?)(?::(\\d+))?/?");
  private static final int DEEPEST_VARIABLE = 5;
  private static final String YARN = "yarn.resourcemanager.";

  private final ClusterConfig config;

  WebAddresses(ClusterConfig config) {
    this.config = config;
  }

  /** The default file system, if it is named. */
  Optional<String> fileSystem() {
    return Keys.HDFS
        .find(config)
        .or(() -> value("fs.defaultFS").filter(uri -> uri.startsWith("hdfs://")));
  }

  List<String> nameNodes() {
    return Keys.WEBHDFS
        .find(config)
        .map(List::of)
        .or(() -> fileSystem().map(this::nameNodesOf))
        .orElse(List.of());
  }

  private List<String> nameNodesOf(String fileSystem) {
    boolean tls = isHttpsOnly("dfs.http.policy");
    String web = tls ? "dfs.namenode.https-address" : "dfs.namenode.http-address";
    int port = tls ? 9871 : 9870;
    String service = parts(fileSystem).group(1);
    List<String> ids = items("dfs.ha.namenodes." + service);
    if (ids.isEmpty() && value("dfs.namenode.rpc-address." + service).isEmpty()) {
      return url(
              tls,
              Optional.of(fileSystem),
              value(web).filter(address -> isOn(address, service)),
              port)
          .stream()
          .toList();
    }
    return (ids.isEmpty()
            ? Stream.of("." + service)
            : ids.stream().map(id -> "." + service + "." + id))
        .flatMap(
            suffix ->
                url(tls, value("dfs.namenode.rpc-address" + suffix), value(web + suffix), port)
                    .stream())
        .toList();
  }

  List<String> resourceManagers() {
    Optional<String> given =
        Keys.YARN_WEB
            .find(config)
            .or(() -> url(false, Keys.YARN.find(config), Optional.empty(), 8088));
    if (given.isPresent()) {
      return List.of(given.get());
    }
    boolean tls = isHttpsOnly("yarn.http.policy");
    boolean paired = value(YARN + "ha.enabled").filter(Boolean::parseBoolean).isPresent();
    return (paired ? items(YARN + "ha.rm-ids").stream().map(id -> "." + id) : Stream.of(""))
        .flatMap(
            suffix ->
                url(
                    tls,
                    value(YARN + "address" + suffix).or(() -> value(YARN + "hostname" + suffix)),
                    value(YARN + (tls ? "webapp.https.address" : "webapp.address") + suffix),
                    tls ? 8090 : 8088)
                    .stream())
        .toList();
  }

  /** Site files may describe another cluster than the one that {@code howdah.hdfs} names. */
  private boolean isOn(String web, String host) {
    return Keys.HDFS.find(config).isEmpty()
        || List.of(host, "0.0.0.0").contains(parts(web).group(1));
  }

  /** A web address that is missing, or is the wildcard, has the host of the server's RPC. */
  private static Optional<String> url(
      boolean tls, Optional<String> rpc, Optional<String> web, int defaultPort) {
    String port = web.map(address -> parts(address).group(2)).orElse("" + defaultPort);
    return Stream.concat(web.stream(), rpc.stream())
        .map(address -> parts(address).group(1))
        .filter(host -> !host.equals("0.0.0.0") && host.matches("[\\w.:\\[\\]-]+"))
        .findFirst()
        .map(host -> (tls ? "https://" : "http://") + host + ":" + port);
  }

  /** The host, and the port if there is one. */
  private static Matcher parts(String address) {
    Matcher parts = ADDRESS.matcher(address.replaceAll("\\s", ""));
    var unused = parts.matches();
    return parts;
  }

  private boolean isHttpsOnly(String key) {
    return value(key).filter("HTTPS_ONLY"::equalsIgnoreCase).isPresent();
  }

  private List<String> items(String key) {
    return value(key).stream()
        .flatMap(list -> Stream.of(list.split("[,\\s]+")))
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private Optional<String> value(String key) {
    return value(key, DEEPEST_VARIABLE);
  }

  private Optional<String> value(String key, int depth) {
    return SiteFiles.value(config, key)
        .filter(text -> depth > 0)
        .map(
            text ->
                VARIABLE
                    .matcher(text)
                    .replaceAll(
                        name ->
                            Matcher.quoteReplacement(
                                value(name.group(1), depth - 1).orElse(name.group()))));
  }
}
