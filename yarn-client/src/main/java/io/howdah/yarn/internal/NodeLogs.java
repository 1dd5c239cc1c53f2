package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.SiteFiles;
import io.howdah.internal.http.Http;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** Reads a container's logs from its NodeManager's REST API. */
final class NodeLogs {
  /**
   * The API can give only the last so many bytes, and a file grows between the listing and the
   * read.
   */
  private static final long GROWTH = 1 << 18;

  private static final Pattern LISTED =
      Pattern.compile("<fileName>([^<]+)</fileName><fileSize>(\\d+)</fileSize>");
  private static final byte[] HEADER = "Container: container_".getBytes(UTF_8);

  private final Http http;
  private final String user;
  private final String scheme;

  NodeLogs(Http http, String user, ClusterConfig config) {
    this.http = http;
    this.user = user;
    this.scheme = scheme(config);
  }

  /** YARN often names a node's web server without it. */
  static String scheme(ClusterConfig config) {
    return SiteFiles.value(config, "yarn.http.policy")
            .filter("HTTPS_ONLY"::equalsIgnoreCase)
            .isPresent()
        ? "https://"
        : "http://";
  }

  /** Says whether the node has the container's logs. */
  boolean read(String node, String container, LogPositions.Reader reader) {
    String api = (node.contains("://") ? node : scheme + node) + "/ws/v1/node/";
    HttpGet listing = get(api + "containers/" + container + "/logs", "");
    listing.setHeader("Accept", "application/xml");
    Http.Reply reply = http.send(listing);
    Map<String, Long> sizes = new TreeMap<>();
    if (reply.isSuccess()) {
      // The listing also names aggregated copies, which come after the local ones.
      LISTED
          .matcher(reply.body().split("AGGREGATED", 2)[0])
          .results()
          .forEach(file -> sizes.put(file.group(1), Long.parseLong(file.group(2))));
    } else {
      // Before Hadoop 2.9 there is no listing.
      Stream.of("stderr", "stdout", "syslog")
          .forEach(file -> sizes.put(file, Long.MAX_VALUE - GROWTH));
    }
    boolean found = reply.isSuccess() && !sizes.isEmpty();
    for (Map.Entry<String, Long> file : sizes.entrySet()) {
      long position = reader.position(container, file.getKey());
      if (file.getValue() > position && LogPositions.isWanted(file.getKey())) {
        found |=
            readFile(api, container, file.getKey(), file.getValue() - position + GROWTH, reader);
      }
    }
    return found;
  }

  private boolean readFile(
      String api, String container, String file, long lastBytes, LogPositions.Reader reader) {
    return http.send(
        get(api + "containerlogs/" + container + "/" + encode(file), "&size=-" + lastBytes),
        response -> {
          if (response.getCode() != 200) {
            return false;
          }
          InputStream in = new BufferedInputStream(response.getEntity().getContent());
          in.mark(HEADER.length);
          boolean hasHeaders = Arrays.equals(in.readNBytes(HEADER.length), HEADER);
          in.reset();
          if (hasHeaders) {
            reader.readWithHeaders(in, lastBytes);
          } else {
            reader.read(new LogHeader(container, file, LogPositions.UNKNOWN), 0, in);
          }
          return true;
        });
  }

  private HttpGet get(String url, String query) {
    return new HttpGet(url + "?user.name=" + encode(user) + query);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
