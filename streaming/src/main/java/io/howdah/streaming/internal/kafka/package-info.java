@NullMarked
package io.howdah.streaming.internal.kafka;

import org.jspecify.annotations.NullMarked;
