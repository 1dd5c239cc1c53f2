@NullMarked
package io.howdah.livy.internal;

import org.jspecify.annotations.NullMarked;
