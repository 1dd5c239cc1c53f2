@NullMarked
package io.howdah.benchmarks.azkaban;

import org.jspecify.annotations.NullMarked;
