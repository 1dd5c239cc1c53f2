package io.howdah.hive.internal;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a session was asked to be. */
public record Options(
    ClusterConfig config,
    boolean temporary,
    OutputStream out,
    OutputStream info,
    OutputStream err,
    @Nullable Function<String, ? extends Collection<String>> groups,
    Clock clock,
    boolean shell,
    Packaging packaging) {}
