@NullMarked
package com.example.streaming;

import org.jspecify.annotations.NullMarked;
