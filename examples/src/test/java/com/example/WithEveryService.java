package com.example;

import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The one large cluster that these tests share. */
@Retention(RetentionPolicy.RUNTIME)
@WithMiniCluster({MiniService.KAFKA, MiniService.YARN, MiniService.METASTORE, MiniService.LIVY})
public @interface WithEveryService {}
