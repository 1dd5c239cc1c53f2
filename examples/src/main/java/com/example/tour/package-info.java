@NullMarked
package com.example.tour;

import org.jspecify.annotations.NullMarked;
