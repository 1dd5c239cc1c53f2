package io.howdah.azkaban.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.InvalidInputException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names one execution for good. Its number alone would not, since a server whose database was
 * replaced counts from 1 again.
 *
 * @param number the execution's number, or 0 if the reply that held it was lost
 * @param mark the token that the execution was started with, or else {@code t} and its submit time
 */
record RunId(String project, String flow, int number, String mark) {
  private static final Pattern FORM =
      Pattern.compile("azkaban/([^/]+)/([^/]+)/(\\d{1,9})/([0-9a-f]{32}|t\\d+)");

  static RunId parse(String id) {
    Matcher parts = FORM.matcher(id.strip());
    if (!parts.matches()) {
      throw new InvalidInputException(
          "The id \"" + id + "\"",
          List.of(
              "it is not the id() of an Azkaban run. For the number that Azkaban's pages show, call"
                  + " execution(number)."));
    }
    return new RunId(
        URLDecoder.decode(parts.group(1), UTF_8),
        URLDecoder.decode(parts.group(2), UTF_8),
        Integer.parseInt(parts.group(3)),
        parts.group(4));
  }

  static RunId of(Execution execution) {
    return new RunId(
        execution.project(), execution.flow(), execution.number(), "t" + execution.submitted());
  }

  boolean hasToken() {
    return !mark.startsWith("t");
  }

  RunId withNumber(int number) {
    return new RunId(project, flow, number, mark);
  }

  @Override
  public String toString() {
    return String.join(
        "/",
        "azkaban",
        URLEncoder.encode(project, UTF_8),
        URLEncoder.encode(flow, UTF_8),
        Integer.toString(number),
        mark);
  }
}
