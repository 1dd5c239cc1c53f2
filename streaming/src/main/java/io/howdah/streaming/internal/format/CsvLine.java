package io.howdah.streaming.internal.format;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.howdah.internal.Utf8;
import io.howdah.streaming.internal.kafka.MalformedRecord;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Splits a record that holds one line of CSV. An empty cell is null. Not thread-safe. */
final class CsvLine {
  private final CsvParser parser;
  private final char separator;
  private final List<String> columns;
  private final Pattern openQuote;

  CsvLine(char separator, List<String> columns) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setLineSeparator("\n");
    settings.setNormalizeLineEndingsWithinQuotes(false);
    settings.setCommentProcessingEnabled(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setMaxColumns(columns.size() + 512);
    settings.setEmptyValue("");
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(4096);
    this.parser = new CsvParser(settings);
    this.separator = separator;
    this.columns = columns;
    this.openQuote = Pattern.compile("(^|" + Pattern.quote("" + separator) + ") *\"");
  }

  String[] split(String record) throws MalformedRecord {
    String line = StringUtils.stripEnd(Utf8.withoutMark(record), "\r\n");
    // The parser takes the end of the text for a closing quote.
    if (line.indexOf('"') >= 0
        && line.chars().filter(each -> each == '"').count() % 2 == 1
        && openQuote.matcher(line).find()) {
      throw new MalformedRecord("a quote is not closed");
    }
    String[] cells;
    try {
      cells = line.indexOf('\n') < 0 ? parser.parseLine(line) : onlyLine(line);
    } catch (TextParsingException e) {
      throw new MalformedRecord(
          "it is not CSV: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
    int count = cells == null ? 0 : cells.length;
    if (cells == null || count != columns.size()) {
      throw new MalformedRecord(
          "split at the separator '%s' it has %d cells, and needs one for each of %s"
              .formatted(separator, count, columns));
    }
    return cells;
  }

  /** The parser's call for one line would pass over a second. */
  private String @Nullable [] onlyLine(String text) throws MalformedRecord {
    List<String[]> lines = parser.parseAll(new StringReader(text));
    if (lines.size() > 1) {
      throw new MalformedRecord("it holds " + lines.size() + " lines, where one is expected");
    }
    return lines.isEmpty() ? null : lines.get(0);
  }
}
