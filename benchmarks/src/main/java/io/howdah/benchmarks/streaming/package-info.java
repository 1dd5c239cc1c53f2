@NullMarked
package io.howdah.benchmarks.streaming;

import org.jspecify.annotations.NullMarked;
