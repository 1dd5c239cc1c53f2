@NullMarked
package com.example.benchmarks;

import org.jspecify.annotations.NullMarked;
