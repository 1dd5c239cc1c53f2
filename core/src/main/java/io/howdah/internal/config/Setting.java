package io.howdah.internal.config;

/** A value, and where it came from. */
public record Setting(String value, String source) {}
