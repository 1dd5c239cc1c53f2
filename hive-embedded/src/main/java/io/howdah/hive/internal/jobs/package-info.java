@NullMarked
package io.howdah.hive.internal.jobs;

import org.jspecify.annotations.NullMarked;
