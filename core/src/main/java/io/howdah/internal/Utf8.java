package io.howdah.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.HowdahException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads the text files that users write. */
public final class Utf8 {
  private Utf8() {}

  /** Decodes strictly, and drops a byte-order mark. The name is for the error. */
  public static String decode(byte[] bytes, String name) {
    try {
      return withoutMark(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw refusal(name, e);
    }
  }

  public static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public static HowdahException refusal(String name, CharacterCodingException cause) {
    return new HowdahException(
        name + " is not UTF-8 text. Save it with the encoding UTF-8.", cause);
  }
}
