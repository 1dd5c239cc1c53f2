@NullMarked
package io.howdah.hadoop;

import org.jspecify.annotations.NullMarked;
