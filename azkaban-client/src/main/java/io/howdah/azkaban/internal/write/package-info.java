@NullMarked
package io.howdah.azkaban.internal.write;

import org.jspecify.annotations.NullMarked;
