@NullMarked
package io.howdah;

import org.jspecify.annotations.NullMarked;
