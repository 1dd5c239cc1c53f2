@NullMarked
package io.howdah.hive;

import org.jspecify.annotations.NullMarked;
