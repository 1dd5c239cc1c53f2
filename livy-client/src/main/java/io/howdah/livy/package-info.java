@NullMarked
package io.howdah.livy;

import org.jspecify.annotations.NullMarked;
