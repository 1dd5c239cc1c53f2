@NullMarked
package io.howdah.internal.versions;

import org.jspecify.annotations.NullMarked;
