package io.howdah.testkit.launcher;

import static io.howdah.testkit.launcher.HadoopLauncher.call;

import java.lang.reflect.Field;
import java.util.List;

/** The two places where the testkit reaches into YARN's daemons. */
final class YarnDaemons {
  private YarnDaemons() {}

  /**
   * The ResourceManager spends a quarter of the start on making a certificate authority, which it
   * reads only for masters that speak HTTPS.
   */
  static void dropUnusedAuthority(Object resourceManager) throws ReflectiveOperationException {
    Object policy =
        call(
            call(resourceManager, "getConfig"),
            "get",
            "yarn.resourcemanager.application-https.policy");
    if ("NONE".equals(policy)) {
      Object active = field(resourceManager, "activeServices").get(resourceManager);
      ((List<?>) field(active, "serviceList").get(active))
          .remove(call(call(resourceManager, "getRMContext"), "getProxyCAManager"));
    }
  }

  /**
   * Starts a daemon, and ties its web application to its own routes. Jetty makes each application a
   * {@code GuiceFilter} that routes by a static field, which the next one overwrites, so that in
   * one class loader only the last would answer.
   */
  static synchronized void start(Object daemon) throws ReflectiveOperationException {
    call(daemon, "start");
    pin(daemon);
  }

  private static void pin(Object service) throws ReflectiveOperationException {
    Field webApp = field(service, "webApp");
    if (webApp != null && webApp.get(service) != null) {
      Object server = field(webApp.get(service), "httpServer").get(webApp.get(service));
      Object servlets = call(call(server, "getWebAppContext"), "getServletHandler");
      Object filter = call(call(servlets, "getFilter", "guice"), "getFilter");
      field(filter, "injectedPipeline").set(filter, field(filter, "pipeline").get(null));
    } else if (field(service, "serviceList") != null) {
      for (Object part : (List<?>) call(service, "getServices")) {
        pin(part);
      }
    }
  }

  private static Field field(Object owner, String name) {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    return null;
  }
}
