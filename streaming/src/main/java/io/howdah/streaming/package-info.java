@NullMarked
package io.howdah.streaming;

import org.jspecify.annotations.NullMarked;
