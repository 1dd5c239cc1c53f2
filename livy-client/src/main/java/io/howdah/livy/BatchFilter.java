package io.howdah.livy;

import static java.util.Objects.requireNonNull;

import io.howdah.RunState;
import io.howdah.livy.internal.BatchSelection;
import java.util.EnumSet;
import java.util.Set;

/** Chooses among Livy's batches. A batch must meet every condition. Immutable. */
public final class BatchFilter {
  private static final BatchFilter ALL = new BatchFilter(new BatchSelection(null, null, Set.of()));

  private final BatchSelection selection;

  private BatchFilter(BatchSelection selection) {
    this.selection = selection;
  }

  public static BatchFilter all() {
    return ALL;
  }

  /** Those that this user submitted, or that run as this user. */
  public BatchFilter owner(String user) {
    return new BatchFilter(
        new BatchSelection(requireNonNull(user, "user"), selection.name(), selection.states()));
  }

  /** Those that were given exactly this name, or that Livy lists under it. */
  public BatchFilter name(String name) {
    return new BatchFilter(
        new BatchSelection(selection.owner(), requireNonNull(name, "name"), selection.states()));
  }

  /** Those in any of these states. */
  public BatchFilter state(RunState state, RunState... others) {
    return new BatchFilter(
        new BatchSelection(selection.owner(), selection.name(), EnumSet.of(state, others)));
  }

  BatchSelection selection() {
    return selection;
  }
}
