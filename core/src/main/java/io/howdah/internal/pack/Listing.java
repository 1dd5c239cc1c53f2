package io.howdah.internal.pack;

import io.howdah.Shipment;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The {@link Shipment} that the packager reports. */
record Listing(List<String> entries, List<String> libraries, Map<String, String> leftBehind)
    implements Shipment {
  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    entries.forEach(entry -> lines.add("class jar    " + entry));
    libraries.forEach(library -> lines.add("library      " + library));
    leftBehind.forEach((name, reason) -> lines.add("left behind  " + name + ": " + reason));
    return lines.toString();
  }
}
