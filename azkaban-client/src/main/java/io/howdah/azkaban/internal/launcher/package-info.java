@NullMarked
package io.howdah.azkaban.internal.launcher;

import org.jspecify.annotations.NullMarked;
