package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Resolves the parameters of tests under {@link WithMiniCluster}, starting a cluster at first use.
 */
public final class MiniClusterExtension implements ParameterResolver {
  private static final ExtensionContext.Namespace CLUSTERS =
      ExtensionContext.Namespace.create(MiniClusterExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == ClusterConfig.class || type == MiniCluster.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Set<MiniService> services = Plan.withNeeds(List.of(nearest(context).value()));
    // JUnit closes what is in the root store when the test run ends.
    MiniCluster cluster =
        context
            .getRoot()
            .getStore(CLUSTERS)
            .getOrComputeIfAbsent(
                services,
                key -> MiniCluster.start(key.toArray(MiniService[]::new)),
                MiniCluster.class);
    return parameter.getParameter().getType() == MiniCluster.class ? cluster : cluster.config();
  }

  private static WithMiniCluster nearest(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getElement(), WithMiniCluster.class)
        .orElseGet(() -> nearest(context.getParent().orElseThrow()));
  }
}
