@NullMarked
package com.example.azkaban;

import org.jspecify.annotations.NullMarked;
