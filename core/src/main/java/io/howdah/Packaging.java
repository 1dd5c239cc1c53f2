package io.howdah;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Changes to what is shipped with a job. Immutable.
 *
 * <p>A pattern is matched against a library's file name ({@code h2-*.jar}) and against the path of
 * a class or resource ({@code fixtures/*}). {@code *} stands for any text. Exclusions win.
 */
public final class Packaging {
  private static final Packaging DEFAULTS = new Packaging(List.of(), List.of(), List.of());

  private final List<String> included;
  private final List<String> excluded;
  private final List<Path> added;

  private Packaging(List<String> included, List<String> excluded, List<Path> added) {
    this.included = included;
    this.excluded = excluded;
    this.added = added;
  }

  /** Ships your classes, resources and libraries, and no site file, credential or test tool. */
  public static Packaging defaults() {
    return DEFAULTS;
  }

  /** Also ships what matches on the classpath, though it would stay behind. */
  public Packaging include(String pattern) {
    return new Packaging(with(included, pattern), excluded, added);
  }

  /** Also ships a jar or a class folder that need not be on the classpath. */
  public Packaging include(Path jarOrFolder) {
    return new Packaging(included, excluded, with(added, jarOrFolder));
  }

  /** Leaves behind what matches. */
  public Packaging exclude(String pattern) {
    return new Packaging(included, with(excluded, pattern), added);
  }

  public List<String> includedPatterns() {
    return included;
  }

  public List<String> excludedPatterns() {
    return excluded;
  }

  public List<Path> includedPaths() {
    return added;
  }

  private static <T> List<T> with(List<T> list, T element) {
    return Stream.concat(list.stream(), Stream.of(requireNonNull(element))).toList();
  }
}
