@NullMarked
package io.howdah.internal.stage;

import org.jspecify.annotations.NullMarked;
