@NullMarked
package io.howdah.streaming.internal;

import org.jspecify.annotations.NullMarked;
