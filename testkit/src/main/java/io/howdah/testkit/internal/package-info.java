@NullMarked
package io.howdah.testkit.internal;

import org.jspecify.annotations.NullMarked;
