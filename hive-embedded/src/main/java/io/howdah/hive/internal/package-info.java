@NullMarked
package io.howdah.hive.internal;

import org.jspecify.annotations.NullMarked;
