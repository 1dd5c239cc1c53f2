@NullMarked
package io.howdah.benchmarks.files;

import org.jspecify.annotations.NullMarked;
