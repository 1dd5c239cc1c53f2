package io.howdah.yarn.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.internal.run.LogTail;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;

class LogPositionsTest {
  @Property(seed = "20270102", tries = 300)
  void givesEachLineOnceHoweverTheFileGrew(
      @ForAll @Chars({'a', '好', '\n', ':'}) String log,
      @ForAll @IntRange(min = 1, max = 9) int step,
      @ForAll @IntRange(min = 1, max = 40) int window)
      throws IOException {
    byte[] bytes = log.getBytes(UTF_8);
    LogPositions positions = new LogPositions();
    List<String> lines = new ArrayList<>();

    for (int length = 0; length < bytes.length; length += step) {
      positions.reader(into(lines), false).readWithHeaders(served(bytes, length, window), window);
    }
    positions
        .reader(into(lines), true)
        .readWithHeaders(served(bytes, bytes.length, Integer.MAX_VALUE), Integer.MAX_VALUE);

    assertThat(lines).isEqualTo(log.lines().toList());
  }

  @Property(seed = "20270103", tries = 20)
  void joinsALineThatSpansTwoBuffers(@ForAll @IntRange(min = 1, max = 30_000) int letters)
      throws IOException {
    List<String> written = Collections.nCopies(2 + 50_000 / letters, "好".repeat(letters));
    byte[] bytes = String.join("\r\n", written).getBytes(UTF_8);
    List<String> lines = new ArrayList<>();

    new LogPositions()
        .reader(into(lines), true)
        .readWithHeaders(served(bytes, bytes.length, Integer.MAX_VALUE), Integer.MAX_VALUE);

    assertThat(lines).isEqualTo(written);
  }

  @Example
  void givesAnEndlessLineInPiecesAndLosesNothing() throws IOException {
    String endless = "a" + "好".repeat(LogTail.LONGEST_LINE / 2);
    byte[] bytes = endless.getBytes(UTF_8);
    List<String> pieces = new ArrayList<>();

    new LogPositions()
        .reader(into(pieces), true)
        .readWithHeaders(served(bytes, bytes.length, Integer.MAX_VALUE), Integer.MAX_VALUE);

    assertThat(pieces.size()).isEqualTo(2);
    assertThat(String.join("", pieces).equals(endless)).isTrue();
  }

  @Example
  void goesOnWithHalfALineFromAWholeCopy() throws IOException {
    byte[] bytes = "one\ntwo\nthree".getBytes(UTF_8);
    LogHeader file = new LogHeader("container_1_0001_01_000002", "stdout", bytes.length);
    List<String> lines = new ArrayList<>();
    LogPositions.Reader reader =
        new LogPositions().reader(block -> block.forEachRemaining(lines::add), true);

    assertThat(reader.read(file, 0, new ByteArrayInputStream(bytes, 0, 6))).isFalse();
    assertThat(reader.read(file, 0, new ByteArrayInputStream(bytes))).isTrue();

    assertThat(lines)
        .containsExactly(
            "[01_000002 stdout] one", "[01_000002 stdout] two", "[01_000002 stdout] three");
  }

  private static Consumer<Lines> into(List<String> lines) {
    return block -> block.withoutLabel().forEachRemaining(lines::add);
  }

  private static InputStream served(byte[] log, int length, int lastBytes) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    reply.write(
        ("Container: container_1_0001_01_000001 on node\nLogType:stdout\nLogLength:"
                + length
                + "\nLogContents:\n")
            .getBytes(UTF_8));
    reply.write(Arrays.copyOfRange(log, Math.max(0, length - lastBytes), length));
    reply.write("\nEnd of LogType:stdout\n".getBytes(UTF_8));
    return new ByteArrayInputStream(reply.toByteArray());
  }
}
