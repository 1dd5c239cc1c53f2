@NullMarked
package io.howdah.azkaban.internal.model;

import org.jspecify.annotations.NullMarked;
