@NullMarked
package io.howdah.azkaban.internal.local;

import org.jspecify.annotations.NullMarked;
