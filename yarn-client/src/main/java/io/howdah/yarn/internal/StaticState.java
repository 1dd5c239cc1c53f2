package io.howdah.yarn.internal;

import io.howdah.internal.pack.ClassFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds state that tasks would share if they ran in one JVM. When in doubt, it finds some. */
final class StaticState {
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "[BCDFIJSZ]|L(java/lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Class)|java/math/\\w+|java/time/[\\w/]+"
              + "|java/util/(regex/Pattern|Locale|UUID)|java/nio/charset/Charset|org/apache/hadoop/(fs/Path|io/NullWritable)"
              + "|[\\w/]+/Log(ger)?|com/google/common/(base/(Splitter|Joiner|CharMatcher)|collect/Immutable\\w+));");
  private static final Pattern WRITABLE =
      Pattern.compile(
          "L(org/apache/hadoop/io/(Text|(Boolean|Byte|Short|V?Int|V?Long|Float|Double)Writable));");
  private static final List<String> CHANGES = List.of("set", "append", "clear", "readFields");
  private static final List<String> OF_THE_JVM =
      List.of(
          "java/lang/System.setProperty",
          "java/util/Locale.setDefault",
          "java/util/TimeZone.setDefault");

  private StaticState() {}

  /** The first such field or call, as in "the static field com.example.Seen.count". */
  static Optional<String> in(List<ClassFile> classes) {
    Set<String> enums =
        classes.stream()
            .filter(type -> type.calls().contains("java/lang/Enum.<init>"))
            .map(type -> "L" + type.name() + ";")
            .collect(Collectors.toSet());
    for (ClassFile type : classes) {
      for (ClassFile.StaticField field : type.staticFields()) {
        if (!field.isFinal()
            || !(IMMUTABLE.matcher(field.type()).matches()
                || enums.contains(field.type())
                || isConstantWritable(field, type, classes))) {
          return Optional.of(
              "the static field " + type.name().replace('/', '.') + "." + field.name());
        }
      }
      for (String call : OF_THE_JVM) {

        if (type.calls().contains(call)) {
          return Optional.of(
              "what " + type.name().replace('/', '.') + " does with " + call.replace('/', '.'));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The classic {@code static final IntWritable ONE}: no class that sees it changes an object of
   * its type.
   */
  private static boolean isConstantWritable(
      ClassFile.StaticField field, ClassFile owner, List<ClassFile> classes) {
    Matcher writable = WRITABLE.matcher(field.type());
    return writable.matches()
        && classes.stream()
            .filter(type -> type.calls().contains(owner.name() + "." + field.name()))
            .noneMatch(
                type ->
                    CHANGES.stream()
                        .anyMatch(
                            method -> type.calls().contains(writable.group(1) + "." + method)));
  }
}
