package io.howdah.hive.internal;

import java.lang.reflect.Field;
import org.apache.calcite.rel.metadata.CachingRelMetadataProvider;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hive.com.google.common.cache.Cache;

/**
 * Calcite's JaninoRelMetadataProvider keeps its last 1,000 handlers in a static cache. Those that
 * it makes for one statement's planner are never used again, and each holds that whole plan.
 */
final class OldPlans {
  private OldPlans() {}

  /** A planner that is at work in another session only makes its handler anew. */
  static void forget() throws ReflectiveOperationException {
    Cache<?, ?> handlers =
        (Cache<?, ?>)
            FieldUtils.readDeclaredStaticField(JaninoRelMetadataProvider.class, "HANDLERS", true);
    for (Object key : handlers.asMap().keySet()) {
      Field provider = key.getClass().getField("provider");
      provider.setAccessible(true);
      if (provider.get(key) instanceof CachingRelMetadataProvider) {
        handlers.invalidate(key);
      }
    }
  }
}
