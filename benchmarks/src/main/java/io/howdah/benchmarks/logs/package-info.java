@NullMarked
package io.howdah.benchmarks.logs;

import org.jspecify.annotations.NullMarked;
