@NullMarked
package io.howdah.internal.security;

import org.jspecify.annotations.NullMarked;
