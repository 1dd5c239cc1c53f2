@NullMarked
package io.howdah.yarn;

import org.jspecify.annotations.NullMarked;
