@NullMarked
package io.howdah.internal.pack;

import org.jspecify.annotations.NullMarked;
