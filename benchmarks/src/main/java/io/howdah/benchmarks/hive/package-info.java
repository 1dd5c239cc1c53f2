@NullMarked
package io.howdah.benchmarks.hive;

import org.jspecify.annotations.NullMarked;
