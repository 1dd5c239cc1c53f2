@NullMarked
package com.example.hive;

import org.jspecify.annotations.NullMarked;
