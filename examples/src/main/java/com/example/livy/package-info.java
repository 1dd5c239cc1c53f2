@NullMarked
package com.example.livy;

import org.jspecify.annotations.NullMarked;
