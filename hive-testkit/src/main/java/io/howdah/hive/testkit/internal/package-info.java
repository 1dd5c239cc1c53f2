@NullMarked
package io.howdah.hive.testkit.internal;

import org.jspecify.annotations.NullMarked;
