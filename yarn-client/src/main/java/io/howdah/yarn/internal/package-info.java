@NullMarked
package io.howdah.yarn.internal;

import org.jspecify.annotations.NullMarked;
