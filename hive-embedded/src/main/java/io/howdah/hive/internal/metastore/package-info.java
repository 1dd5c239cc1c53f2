@NullMarked
package io.howdah.hive.internal.metastore;

import org.jspecify.annotations.NullMarked;
