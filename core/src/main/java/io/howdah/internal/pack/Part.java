package io.howdah.internal.pack;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is shipped or left as a whole: a library, a class folder, or one artifact's share of a fat
 * jar.
 *
 * @param isLibrary whether it travels as a jar of its own, and not inside the class jar
 */
record Part(String name, Role role, Archive archive, List<String> entries, boolean isLibrary) {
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
