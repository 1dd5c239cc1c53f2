@NullMarked
package io.howdah.azkaban;

import org.jspecify.annotations.NullMarked;
