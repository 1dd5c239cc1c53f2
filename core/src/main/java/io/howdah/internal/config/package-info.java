@NullMarked
package io.howdah.internal.config;

import org.jspecify.annotations.NullMarked;
