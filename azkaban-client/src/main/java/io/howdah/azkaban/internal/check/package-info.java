@NullMarked
package io.howdah.azkaban.internal.check;

import org.jspecify.annotations.NullMarked;
