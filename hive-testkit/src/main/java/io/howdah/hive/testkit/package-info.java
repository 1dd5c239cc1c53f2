@NullMarked
package io.howdah.hive.testkit;

import org.jspecify.annotations.NullMarked;
