@NullMarked
package io.howdah.internal.run;

import org.jspecify.annotations.NullMarked;
