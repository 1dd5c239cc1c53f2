@NullMarked
package io.howdah.azkaban.internal.run;

import org.jspecify.annotations.NullMarked;
