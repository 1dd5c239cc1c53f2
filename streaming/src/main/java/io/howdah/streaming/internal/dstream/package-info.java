@NullMarked
package io.howdah.streaming.internal.dstream;

import org.jspecify.annotations.NullMarked;
