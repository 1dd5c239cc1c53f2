@NullMarked
package io.howdah.internal;

import org.jspecify.annotations.NullMarked;
