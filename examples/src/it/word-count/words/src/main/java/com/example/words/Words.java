package com.example.words;

/** Code in a sibling module, which the mapper needs. */
public final class Words {
  private Words() {}

  public static String[] of(String line) {
    return line.split(" ");
  }
}
