package io.howdah.internal.pack;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is shipped or left as a whole: a library, a class folder, or one artifact's share of a fat
 * jar.
 *
 * @param share its files, or null if it has all of the archive's
 */
record Part(String name, Role role, Archive archive, @Nullable Set<String> share) {
  /** Whether it travels as a jar of its own, and not inside the class jar. */
  boolean isLibrary() {
    return share == null && archive.isJar();
  }

  List<String> entries() throws IOException {
    return share == null ? archive.entries() : List.copyOf(share);
  }

  Outline outline() throws IOException {
    return share == null ? archive.outline() : Outline.of(entries());
  }

  boolean has(String entry) throws IOException {
    return share == null ? archive.has(entry) : share.contains(entry);
  }

  // A part is itself; comparing the entries would be slow.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Part that && archive == that.archive && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
