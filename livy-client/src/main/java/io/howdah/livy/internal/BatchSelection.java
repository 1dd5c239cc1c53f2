package io.howdah.livy.internal;

import io.howdah.RunState;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The conditions of a {@code BatchFilter}. One that is null or empty admits every batch. */
public record BatchSelection(@Nullable String owner, @Nullable String name, Set<RunState> states) {
  boolean admits(BatchView view) {
    return (owner == null || owner.equals(view.owner()) || owner.equals(view.proxyUser()))
        && (name == null
            || name.equals(view.name())
            || view.givenName().filter(name::equals).isPresent());
  }
}
