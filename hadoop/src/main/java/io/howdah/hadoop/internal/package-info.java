@NullMarked
package io.howdah.hadoop.internal;

import org.jspecify.annotations.NullMarked;
