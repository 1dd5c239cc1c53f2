@NullMarked
package io.howdah.azkaban.internal.read;

import org.jspecify.annotations.NullMarked;
