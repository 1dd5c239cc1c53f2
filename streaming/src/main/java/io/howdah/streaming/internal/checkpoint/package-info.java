@NullMarked
package io.howdah.streaming.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
