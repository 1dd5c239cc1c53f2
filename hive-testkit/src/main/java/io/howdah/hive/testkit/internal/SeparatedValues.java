package io.howdah.hive.testkit.internal;

import io.howdah.InvalidInputException;
import io.howdah.hive.internal.script.ScriptText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file, as people and spreadsheets save them. */
public final class SeparatedValues {
  private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');

  private final String name;
  private final String text;

  private record Line(long number, List<String> cells) {}

  private SeparatedValues(ScriptText file) {
    this.name = file.name();
    // Excel's hint at the separator is no row, but counts as a line.
    this.text = file.text().replace("\r\n", "\n").replaceFirst("^\"?sep=.\"?(?=\n)", "");
  }

  public static SeparatedValues ofFile(Path file) {
    return new SeparatedValues(ScriptText.ofFile(file));
  }

  public static SeparatedValues ofResource(String path) {
    return new SeparatedValues(ScriptText.ofResource(path));
  }

  /**
   * The rows, with text or null for each value.
   *
   * @param named the file's columns; if empty, its first line must name them from those known
   */
  public List<InputRow> rows(List<String> known, List<String> named) {
    for (char separator : SEPARATORS) {
      List<String> first = firstLine(separator);
      List<String> allowed = named.isEmpty() ? known : named;
      if (!first.isEmpty()
          && first.stream().allMatch(cell -> InputRow.position(cell, allowed).isPresent())) {
        return lines(separator).stream().skip(1).map(line -> row(line, first)).toList();
      }
    }
    if (named.isEmpty()) {
      throw refusal(
          "its first line must name columns from "
              + known
              + ", and is \""
              + text.strip().lines().findFirst().orElse("")
              + "\", of which "
              + unknown(known)
              + " are none. Correct it, or name the columns of a file without one with columns(...).");
    }
    char separator =
        name.toLowerCase(Locale.ROOT).endsWith(".tsv")
            ? '\t'
            : SEPARATORS.stream()
                .filter(each -> firstLine(each).size() > 1)
                .findFirst()
                .orElse(',');
    return lines(separator).stream().map(line -> row(line, named)).toList();
  }

  /**
   * The cells of the first line that name no column, with the separator that gives the most cells.
   */
  private List<String> unknown(List<String> known) {
    return SEPARATORS.stream()
        .map(this::firstLine)
        .max(Comparator.comparingInt(List::size))
        .orElseThrow()
        .stream()
        .filter(cell -> InputRow.position(cell, known).isEmpty())
        .toList();
  }

  private InputRow row(Line line, List<String> names) {
    List<@Nullable Object> values = new ArrayList<>();
    withoutPadding(line.cells(), names.size())
        .forEach(cell -> values.add(cell.isEmpty() || cell.equals("\\N") ? null : cell));
    return new InputRow(name + ", line " + line.number(), names, values);
  }

  /** A spreadsheet pads each line to the widest that was ever used. */
  private static List<String> withoutPadding(List<String> cells, int keep) {
    int end = cells.size();
    while (end > keep && cells.get(end - 1).isEmpty()) {
      end--;
    }
    return cells.subList(0, end);
  }

  private List<String> firstLine(char separator) {
    try {
      return read(separator, 1).stream()
          .flatMap(line -> withoutPadding(line.cells(), 0).stream())
          .toList();
    } catch (IOException | UncheckedIOException notWithThisSeparator) {
      return List.of();
    }
  }

  private List<Line> lines(char separator) {
    try {
      return read(separator, Integer.MAX_VALUE);
    } catch (IOException | UncheckedIOException e) {
      throw refusal("a quote is out of place. " + e.getMessage());
    }
  }

  private List<Line> read(char separator, int most) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .build();
    List<Line> lines = new ArrayList<>();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (Iterator<CSVRecord> records = parser.iterator();
          lines.size() < most && records.hasNext(); ) {
        List<String> cells = records.next().toList();
        if (!cells.stream().allMatch(String::isEmpty)) {
          lines.add(new Line(parser.getCurrentLineNumber(), cells));
        }
      }
    }
    return lines;
  }

  private InvalidInputException refusal(String problem) {
    return new InvalidInputException("The file " + name, List.of(problem));
  }
}
