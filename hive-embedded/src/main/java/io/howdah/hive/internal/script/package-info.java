@NullMarked
package io.howdah.hive.internal.script;

import org.jspecify.annotations.NullMarked;
