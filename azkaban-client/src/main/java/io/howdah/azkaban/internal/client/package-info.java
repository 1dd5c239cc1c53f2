@NullMarked
package io.howdah.azkaban.internal.client;

import org.jspecify.annotations.NullMarked;
