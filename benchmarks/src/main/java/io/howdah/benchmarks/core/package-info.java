@NullMarked
package io.howdah.benchmarks.core;

import org.jspecify.annotations.NullMarked;
