@NullMarked
package io.howdah.internal.http;

import org.jspecify.annotations.NullMarked;
