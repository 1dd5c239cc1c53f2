package io.howdah.streaming.internal.run;

import java.time.Duration;

/** A batch that has reached its sink. */
public record Batch(long id, long records, Duration time) {}
