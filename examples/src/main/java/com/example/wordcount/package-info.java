@NullMarked
package com.example.wordcount;

import org.jspecify.annotations.NullMarked;
