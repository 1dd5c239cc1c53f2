package io.howdah.azkaban.internal.run;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.howdah.internal.run.LogTail;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reader's place in one log that grows, and that is read a page at a time. Not thread-safe. */
public final class PagedLog {
  /** The most bytes to ask for at once. */
  public static final int PAGE = 1 << 20;

  private final LongFunction<Page> source;
  private final StringBuilder partial = new StringBuilder();
  private long offset;

  /**
   * Some of a log.
   *
   * @param end the offset of the next page, in bytes
   */
  public record Page(String text, long end) {}

  /** The source gives the page at an offset, which is empty at the end. */
  public PagedLog(LongFunction<Page> source) {
    this.source = source;
  }

  /**
   * The lines that came since the last call. Pages are fetched as the stream is read.
   *
   * @param whole whether to give a last line that has no line end yet
   */
  public Iterator<String> lines(boolean whole) {
    return new AbstractIterator<>() {
      private Iterator<String> page = Collections.emptyIterator();
      private boolean atEnd;

      @Override
      protected @Nullable String computeNext() {
        while (!page.hasNext() && !atEnd) {
          Page next = source.apply(offset);
          atEnd = next.end() <= offset;
          offset = Math.max(offset, next.end());
          page = take(next.text(), atEnd && whole).lines().iterator();
        }
        return page.hasNext() ? page.next() : endOfData();
      }
    };
  }

  /** All lines of these logs in turn, with no more than a page in memory. */
  public static Stream<String> stream(List<Map.Entry<String, PagedLog>> byPrefix) {
    // Not flatMap, which reads a whole inner stream when it is asked for one element.
    return Streams.stream(
        Iterators.concat(
            byPrefix.stream()
                .map(
                    log ->
                        Iterators.transform(
                            log.getValue().lines(true), line -> log.getKey() + line))
                .iterator()));
  }

  /** What stands before each line of a job in the logs of a whole run. */
  public static String prefix(String job) {
    return "[" + job + "] ";
  }

  private String take(String text, boolean all) {
    int lineEnd = text.lastIndexOf('\n') + 1;
    boolean overlong = lineEnd == 0 && partial.length() + text.length() >= LogTail.LONGEST_LINE;
    int end = all || overlong ? text.length() : lineEnd;
    if (end == 0 && !all) {
      partial.append(text);
      return "";
    }
    String lines = partial.append(text, 0, end).toString();
    partial.setLength(0);
    partial.append(text, end, text.length());
    return lines;
  }
}
