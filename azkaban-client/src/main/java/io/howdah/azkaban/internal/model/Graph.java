package io.howdah.azkaban.internal.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks the dependencies of jobs, in linear time and with no recursion, however long a chain. */
public final class Graph {
  private final Map<String, JobSpec> byName;

  /** Of two jobs with one name, the first counts. */
  public Graph(List<JobSpec> jobs) {
    byName = new LinkedHashMap<>(2 * jobs.size());
    jobs.forEach(job -> byName.putIfAbsent(job.name(), job));
  }

  public @Nullable JobSpec job(String name) {
    return byName.get(name);
  }

  public Set<String> names() {
    return byName.keySet();
  }

  /** All jobs, each after those that it waits for. */
  public List<JobSpec> inOrder() {
    return jobs(walk(names(), this::dependencies, cycle -> {}));
  }

  /** The names, each after those that it waits for. */
  public static List<String> inOrder(
      Collection<String> names, Function<String, List<String>> dependencies) {
    return walk(names, dependencies, cycle -> {});
  }

  /** The job and all that it waits for, each after those that it waits for. */
  public List<JobSpec> upTo(JobSpec end) {
    return jobs(walk(List.of(end.name()), this::dependencies, cycle -> {}));
  }

  /** Passes on each cycle as names that each wait for the next. The list is valid for the call. */
  public void cycles(Consumer<List<String>> onCycle) {
    walk(names(), this::dependencies, onCycle);
  }

  private List<String> dependencies(String name) {
    JobSpec job = byName.get(name);
    return job == null ? List.of() : job.dependencies();
  }

  private List<JobSpec> jobs(List<String> names) {
    return names.stream().map(byName::get).filter(Objects::nonNull).toList();
  }

  private static List<String> walk(
      Collection<String> starts,
      Function<String, List<String>> dependencies,
      Consumer<List<String>> onCycle) {
    int done = -1;
    List<String> order = new ArrayList<>();
    Map<String, Integer> depths = new HashMap<>(2 * starts.size());
    List<String> path = new ArrayList<>();
    Deque<Iterator<String>> pending = new ArrayDeque<>(List.of(starts.iterator()));
    while (!pending.isEmpty()) {
      if (pending.element().hasNext()) {
        String next = pending.element().next();
        Integer depth = depths.putIfAbsent(next, path.size());
        if (depth == null) {
          path.add(next);
          pending.push(dependencies.apply(next).iterator());
        } else if (depth != done) {
          onCycle.accept(path.subList(depth, path.size()));
        }
      } else {
        pending.pop();
        if (!path.isEmpty()) {
          String finished = path.remove(path.size() - 1);
          depths.put(finished, done);
          order.add(finished);
        }
      }
    }
    return order;
  }
}
