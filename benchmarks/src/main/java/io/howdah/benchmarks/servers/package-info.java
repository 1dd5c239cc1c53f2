@NullMarked
package io.howdah.benchmarks.servers;

import org.jspecify.annotations.NullMarked;
