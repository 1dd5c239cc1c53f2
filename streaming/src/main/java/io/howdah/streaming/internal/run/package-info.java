@NullMarked
package io.howdah.streaming.internal.run;

import org.jspecify.annotations.NullMarked;
