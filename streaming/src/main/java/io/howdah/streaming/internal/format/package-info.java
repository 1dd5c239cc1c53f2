@NullMarked
package io.howdah.streaming.internal.format;

import org.jspecify.annotations.NullMarked;
