@NullMarked
package io.howdah.streaming.internal.spark;

import org.jspecify.annotations.NullMarked;
