@NullMarked
package io.howdah.benchmarks.livy;

import org.jspecify.annotations.NullMarked;
