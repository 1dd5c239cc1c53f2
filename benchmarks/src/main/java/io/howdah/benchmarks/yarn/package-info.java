@NullMarked
package io.howdah.benchmarks.yarn;

import org.jspecify.annotations.NullMarked;
