package io.howdah.livy.internal;

/** A batch's fields that name files. */
public enum FileField {
  FILE("file"),
  JARS("jars"),
  PY_FILES("pyFiles"),
  FILES("files"),
  ARCHIVES("archives");

  final String json;

  FileField(String json) {
    this.json = json;
  }

  /** Whether the job finds these files by their names, so that staging must keep them. */
  boolean keepsNames() {
    return this != FILE && this != JARS;
  }
}
