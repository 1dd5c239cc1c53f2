package io.howdah.hive.testkit.internal;

import io.howdah.hive.EmbeddedHive;
import io.howdah.hive.HiveScript;
import io.howdah.hive.internal.HiveClient;
import io.howdah.hive.testkit.WithHive;
import io.howdah.internal.Problems;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Opens a temporary Hive for each test under {@link WithHive}, and throws it away. */
public final class HiveExtension
    implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(HiveExtension.class);

  @Override
  public void beforeEach(ExtensionContext test) throws IllegalAccessException {
    List<WithHive> wishes = wishes(test);
    EmbeddedHive.Builder builder = EmbeddedHive.temporaryBuilder();
    Problems problems = new Problems("@WithHive");
    pairs(wishes, WithHive::hiveconf, problems).forEach(builder::set);
    Map<String, String> variables = pairs(wishes, WithHive::hivevar, problems);
    setTime(builder, last(wishes, WithHive::now), last(wishes, WithHive::timeZone), problems);
    problems.throwIfAny();

    EmbeddedHive hive = builder.open();
    test.getStore(NAMESPACE).put(EmbeddedHive.class, hive);
    ((HiveClient) hive).inSession(() -> SessionState.get().getHiveVariables()).putAll(variables);
    for (Object instance : test.getRequiredTestInstances().getAllInstances()) {
      inject(instance, hive);
    }
    wishes.stream()
        .flatMap(wish -> Stream.of(wish.scripts()))
        .forEach(script -> hive.runScript(HiveScript.builder().resource(script).build()));
  }

  @Override
  public void afterEach(ExtensionContext test) {
    EmbeddedHive hive = test.getStore(NAMESPACE).remove(EmbeddedHive.class, EmbeddedHive.class);
    if (hive != null) {
      hive.close();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == EmbeddedHive.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    EmbeddedHive hive = context.getStore(NAMESPACE).get(EmbeddedHive.class, EmbeddedHive.class);
    if (hive == null) {
      throw new ParameterResolutionException(
          "Each test has a Hive of its own, so there is none here. Take it in a test, in a @BeforeEach method or in a field.");
    }
    return hive;
  }

  /** From the outermost class to the method. */
  private static List<WithHive> wishes(ExtensionContext test) {
    return Stream.<AnnotatedElement>concat(
            test.getRequiredTestInstances().getAllInstances().stream().map(Object::getClass),
            Stream.of(test.getRequiredTestMethod()))
        .flatMap(element -> AnnotationSupport.findAnnotation(element, WithHive.class).stream())
        .toList();
  }

  private static Map<String, String> pairs(
      List<WithHive> wishes, Function<WithHive, String[]> part, Problems problems) {
    Map<String, String> pairs = new HashMap<>();
    for (String pair : wishes.stream().map(part).flatMap(Stream::of).toList()) {
      String[] nameAndValue = pair.split("=", 2);
      if (nameAndValue.length == 2) {
        pairs.put(nameAndValue[0].strip(), nameAndValue[1].strip());
      } else {
        problems.add("\"" + pair + "\" is not of the form name=value.");
      }
    }
    return pairs;
  }

  private static String last(List<WithHive> wishes, Function<WithHive, String> part) {
    return wishes.stream().map(part).reduce("", (outer, inner) -> inner.isEmpty() ? outer : inner);
  }

  private static void setTime(
      EmbeddedHive.Builder builder, String now, String timeZone, Problems problems) {
    try {
      ZoneId zone = timeZone.isEmpty() ? ZoneId.systemDefault() : ZoneId.of(timeZone);
      if (!now.isEmpty()) {
        builder.clock(Clock.fixed(HiveValues.instant(now, zone), zone));
      } else if (!timeZone.isEmpty()) {
        builder.timeZone(zone);
      }
    } catch (DateTimeException e) {
      problems.add(
          e.getMessage() + ". Write now as 2027-01-02T03:04:05, and timeZone as Asia/Shanghai.");
    }
  }

  private static void inject(Object instance, EmbeddedHive hive) throws IllegalAccessException {
    for (Field field :
        ReflectionSupport.findFields(
            instance.getClass(),
            each ->
                each.getType() == EmbeddedHive.class
                    && ModifierSupport.isNotStatic(each)
                    && ModifierSupport.isNotFinal(each),
            HierarchyTraversalMode.TOP_DOWN)) {
      field.setAccessible(true);
      field.set(instance, hive);
    }
  }
}
