package io.howdah.hive.internal.script;

import io.howdah.InvalidInputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts values in place of the {@code ?}s of statements. */
public final class Parameters {
  private static final Pattern BEFORE_LIST = Pattern.compile("(?i)\\bin\\s*\\(\\s*$");
  private static final Pattern BEFORE_COUNT = Pattern.compile("(?i)\\b(limit|offset)\\s*$");
  private static final int LOOK_BACK = 200;

  private Parameters() {}

  /** Binds the values in order, through all the statements, before any of them runs. */
  public static List<Statement> bind(List<Statement> statements, List<@Nullable Object> values) {
    int wanted = statements.stream().mapToInt(each -> marks(each).size()).sum();
    if (wanted != values.size()) {
      throw new InvalidInputException(
          "The HQL",
          List.of(
              "it has "
                  + wanted
                  + " placeholders (?), and got "
                  + values.size()
                  + " values. A ? inside quotes is no placeholder."));
    }
    Iterator<@Nullable Object> next = values.iterator();
    List<Statement> bound = new ArrayList<>();
    for (Statement statement : statements) {
      bound.add(bind(statement, next));
    }
    return bound;
  }

  /** Those of a PREPARE are Hive's to fill. */
  private static List<Integer> marks(Statement statement) {
    return statement.written().regionMatches(true, 0, "prepare", 0, 7)
        ? List.of()
        : statement.marks();
  }

  private static Statement bind(Statement statement, Iterator<@Nullable Object> values) {
    String text = statement.written();
    StringBuilder bound = new StringBuilder();
    int copied = 0;
    for (int mark : marks(statement)) {
      String before = text.substring(Math.max(copied, mark - LOOK_BACK), mark);
      try {
        // The spaces keep a negative number after a minus from becoming a comment.
        bound.append(text, copied, mark).append(' ').append(hql(before, values.next())).append(' ');
      } catch (IllegalArgumentException e) {
        throw statement.refusal("a parameter cannot be bound.", String.valueOf(e.getMessage()));
      }
      copied = mark + 1;
    }
    bound.append(text, copied, text.length());
    return new Statement(statement.script(), statement.line(), text, List.of(), bound.toString());
  }

  private static String hql(String before, @Nullable Object value) {
    if (value instanceof Collection<?> items && BEFORE_LIST.matcher(before).find()) {
      if (items.isEmpty()) {
        throw new IllegalArgumentException(
            "give IN (?) at least one value; HQL has no empty list.");
      }
      return Literals.list(items);
    }
    boolean count = value instanceof Long && BEFORE_COUNT.matcher(before).find();
    return count ? String.valueOf(value) : Literals.of(value);
  }
}
