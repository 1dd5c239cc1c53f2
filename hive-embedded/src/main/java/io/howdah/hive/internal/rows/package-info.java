@NullMarked
package io.howdah.hive.internal.rows;

import org.jspecify.annotations.NullMarked;
