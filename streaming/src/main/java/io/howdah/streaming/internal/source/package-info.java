@NullMarked
package io.howdah.streaming.internal.source;

import org.jspecify.annotations.NullMarked;
